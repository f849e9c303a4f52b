import { createCheckpoint, deleteCheckpoint, diffPlace, restoreCheckpoint } from "../../contract/checkpoints.ts";
import { type Check, type SelfTestRun, same } from "./session.ts";

async function withCheckpoint(
  session: SelfTestRun,
  check: (name: string, notHeld: string[]) => Promise<void>,
): Promise<void> {
  const { name, notHeld } = await session.call(createCheckpoint, { name: session.folderName });
  await check(name, notHeld).finally(() => session.call(deleteCheckpoint, { name }));
}

/** What checkpoints take for granted about Studio. */
export const CHECKPOINT_CHECKS: Check[] = [
  [
    "checkpoints: the terrain can be copied, and the place serializes the same twice",
    (session) =>
      withCheckpoint(session, async (since, notHeld) => {
        same(
          notHeld.filter((each) => each.includes("voxels")),
          [],
        );
        same((await session.call(diffPlace, { since })).changes, []);
      }),
  ],
  [
    "checkpoints: siblings of one name keep their order, and a destroyed one comes back with its references",
    async (session) => {
      await session.evaluate(`local model = Instance.new("Model", scratch) model.Name = "Kept"
        for index = 1, 3 do local part = Instance.new("Part", model) part.Anchored, part.Reflectance = true, index / 4 end
        model.PrimaryPart = model.Part`);
      await withCheckpoint(session, async (name) => {
        await session.evaluate("scratch.Kept.Part:Destroy() scratch.Kept.Part.Reflectance = 0");
        const restored = await session.call(restoreCheckpoint, { name, paths: [`${session.scratch}.Kept`] });
        if (restored.safetyCheckpoint) await session.call(deleteCheckpoint, { name: restored.safetyCheckpoint });
        same(restored.notRestored, undefined);
        same(
          await session.evaluate("return { scratch.Kept.PrimaryPart.Reflectance, scratch.Kept.Part.Reflectance }"),
          [0.25, 0.5],
        );
      });
    },
  ],
];
