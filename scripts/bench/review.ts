import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { allInstances, createFile, createInstance, readRobloxFile, writeBinary } from "../../src/rbxm/index.ts";
import { startHub, type TestHub } from "../../test/support/hub.ts";
import { largePlace, savedDefaults } from "../../test/support/large-place.ts";
import { openStudio } from "../../test/support/studio.ts";
import type { Row } from "./report/figures.ts";

/** Four times the size may take this many times as long. A square law would give 16. */
const MOST_GROWTH = 6;

const counted = (count: number): string => count.toLocaleString("en-US");

async function timed(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Parts of one name and with no ids, which only their content tells apart. */
function namesakes(count: number): Uint8Array {
  const usual = savedDefaults("Part");
  const parts = Array.from({ length: count }, (_, x) =>
    createInstance("Part", "Part", {
      ...usual,
      CFrame: { type: "CFrame", value: [x, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1] },
    }),
  );
  return writeBinary(createFile([createInstance("Workspace", "Workspace", {}, parts)]));
}

async function checkpoint(hub: TestHub, place: Uint8Array): Promise<number> {
  const file = join(hub.project, `${crypto.randomUUID()}.rbxl`);
  writeFileSync(file, place);
  const studio = await openStudio(hub, { file });
  try {
    return await timed(() => hub.call("create_checkpoint", { instance_id: studio.id, name: "bench" }));
  } finally {
    await studio.kill();
  }
}

/** The whole command, on a copy with its siblings reversed and one property changed. */
async function diff(hub: TestHub, place: Uint8Array): Promise<number> {
  const edited = readRobloxFile(place);
  const all = allInstances(edited.roots);
  for (const { children } of all) children.reverse();
  (all.findLast(({ className }) => className === "Part") ?? all[0]).properties.Locked = { type: "Bool", value: true };
  writeFileSync(join(hub.project, "a.rbxl"), place);
  writeFileSync(join(hub.project, "b.rbxl"), writeBinary(edited));
  return timed(async () => {
    const { stderr } = await hub.cli(["diff", "a.rbxl", "b.rbxl"]);
    if (stderr !== "1 changed.\n") throw new Error(`The diff is wrong: ${stderr}`);
  });
}

export async function measure(): Promise<Row[]> {
  const hub = await startHub();
  const cases = [
    { what: "Checkpoint of N instances", run: checkpoint, make: largePlace, size: 30_000, seconds: 2 },
    { what: "Checkpoint of N siblings of one name", run: checkpoint, make: namesakes, size: 10_000, seconds: 2 },
    { what: "`diff` of two files of N instances", run: diff, make: largePlace, size: 100_000, seconds: 3 },
    { what: "`diff` among N siblings of one name", run: diff, make: namesakes, size: 10_000, seconds: 3 },
  ];
  try {
    const rows: Row[] = [];
    for (const { what, run, make, size, seconds } of cases) {
      const [small, large] = [await run(hub, make(size / 4)), await run(hub, make(size))];
      rows.push({
        measure: what.replace("N", counted(size)),
        value: `${large.toFixed(0)} ms; ${small.toFixed(0)} ms for ${counted(size / 4)}`,
        target: `under ${seconds} s, in step with size`,
        met: large < seconds * 1000 && large < small * MOST_GROWTH,
      });
    }
    return rows;
  } finally {
    await hub.close();
  }
}
