import { startHub } from "../../test/support/hub.ts";
import { rojo, writeFiles } from "../../test/support/rojo.ts";
import { packageAt } from "../../test/testing/projects.ts";
import { figure, median, millisecondsOf, type Row } from "./report/figures.ts";

const RUNS = 3;
const MOST_MILLISECONDS = 2000;

/** Runs `test` on Matter's specs as a Rojo project. Gives no rows without Rojo. */
export async function measure(): Promise<Row[]> {
  if (!rojo) return [];
  const hub = await startHub({ start: false });
  const tree = { $path: packageAt("@rbxts/matter/lib"), TestEZ: { $path: packageAt("@rbxts/testez/src") } };
  writeFiles({ "default.project.json": { name: "Matter", tree } }, hub.project);
  const runSpecs = async (): Promise<void> => {
    const { stdout, stderr } = await hub.cli(["test"]);
    if (!stdout.includes("Verdict: passed. 57 passed")) throw new Error(stdout + stderr);
  };
  const times: number[] = [];
  try {
    while (times.length < RUNS) times.push(await millisecondsOf(runSpecs));
  } finally {
    await hub.close();
  }
  return [
    {
      measure: "`test` on Matter's 57 specs, from spawn to exit, with Rojo's build",
      value: `${figure(median(times))} ms`,
      target: "under 2 s",
      met: median(times) < MOST_MILLISECONDS,
    },
  ];
}
