import { HELPERS } from "../../test/physics/building.ts";
import { BUILD_OBBY, HEAP, PLAY_OBBY } from "../../test/physics/obby.ts";
import { startHub } from "../../test/support/hub.ts";
import { openStudio } from "../../test/support/studio.ts";
import { figure, millisecondsOf, type Row } from "./report/figures.ts";

const OBBY_SECONDS = 60;
const CROWD_SECONDS = 3;
const REPEATS = 20;

/** The obby is played again and again, until the time is up. */
const OBBY_LOOP = `
local laps = 0
task.spawn(function()
  while true do
    (function() ${PLAY_OBBY} end)()
    laps += 1
    game.Players.LocalPlayer.Character:PivotTo(CFrame.new(0, 4, 0))
  end
end)
task.wait(${OBBY_SECONDS})
assert(laps > 5)`;

const CITY = `${HELPERS}
for index = 0, 29999 do
  local part = Instance.new("Part")
  part.Anchored, part.Size, part.CFrame = true, V(8, 1, 8), CFrame.new(index % 200 * 8 - 800, -50, index // 200 * 8 - 600)
  part.Parent = workspace
end`;

/** Motors keep the parts rolling, so that none falls asleep. It gives the wall time of the frames. */
const CROWD = `${HELPERS}
for index = 1, 200 do
  local part = loose(V(index % 20 * 12 - 120, -47, index // 20 * 12 + 100), nil, { Shape = if index % 2 == 0 then "Ball" else "Block" })
  make("BodyAngularVelocity", { AngularVelocity = V(3, 0, 1), MaxTorque = Vector3.one * 1e5 }, part)
end
task.wait(0.2)
print("crowd starts")
task.wait(${CROWD_SECONDS})
print("crowd ends")
assert(workspace:GetNumAwakeParts() >= 200)`;

export async function measure(): Promise<Row[]> {
  const hub = await startHub();
  const studio = await openStudio(hub);
  const play = (code: string, more: object = {}) =>
    hub.call("run_script_in_play_mode", { code, timeoutSeconds: 90, ...more });
  try {
    await hub.call("run_code", { code: BUILD_OBBY });
    const obby = (await millisecondsOf(() => play(OBBY_LOOP, { target: "client" }))) / 1000;
    const heaps = new Set<unknown>();
    for (let run = 0; run < REPEATS; run++) heaps.add(((await play(HEAP, { mode: "run" })) as { value: string }).value);

    await hub.call("run_code", { code: CITY });
    const printedAt: number[] = [];
    studio.output.push = (text) => (text.startsWith("crowd") ? printedAt.push(performance.now()) : 0);
    await play(CROWD, { mode: "run" });
    const pace = (CROWD_SECONDS * 1000) / (printedAt[1] - printedAt[0]);
    return [
      {
        measure: `Play an obby for ${OBBY_SECONDS} game seconds`,
        value: `${figure(obby)} s`,
        target: "under 6 s",
        met: obby < 6,
      },
      {
        measure: "Simulate 30,000 anchored and 200 moving parts",
        value: `${figure(pace)} × the wall clock`,
        target: "at least 1 ×",
        met: pace >= 1,
      },
      {
        measure: `Different outcomes of ${REPEATS} runs of a falling heap`,
        value: String(heaps.size),
        target: "1",
        met: heaps.size === 1,
      },
    ];
  } finally {
    await studio.kill();
    await hub.close();
  }
}
