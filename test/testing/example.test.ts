import { afterAll, expect, test } from "bun:test";
import { join } from "node:path";
import { repository, runProcess, startHub } from "../support/hub.ts";
import { rojo } from "../support/rojo.ts";

const game = join(repository, "examples", "coin-run");
const hub = await startHub({ start: false });
afterAll(() => hub.close());

test.skipIf(!rojo)("the example place is what its project builds", async () => {
  const built = join(hub.project, "built.rbxlx");
  await runProcess([rojo, "build", "game.project.json", "--output", built], { cwd: game });
  expect((await hub.cli(["diff", join(game, "coin-run.rbxlx"), built])).stderr).toStartWith("No changes");
});

test.skipIf(!rojo)("the example's specs and scenarios pass", async () => {
  const { code, stdout } = await hub.cli(["test"], { cwd: game });
  expect([code, stdout]).toEqual([0, expect.stringContaining("5 passed")]);
});
