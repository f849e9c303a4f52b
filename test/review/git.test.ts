import { afterAll, expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { allInstances, readRobloxFile, writeBinary, writeXml } from "../../src/rbxm/index.ts";
import { program, repository, runProcess, startHub } from "../support/hub.ts";
import { largePlace } from "../support/large-place.ts";

const hub = await startHub({ start: false });
afterAll(() => hub.close());
const write = (name, content) => writeFileSync(join(hub.project, name), content);

const original = largePlace(300);
const edited = readRobloxFile(original);
allInstances(edited.roots).find(({ name }) => name === "Roof").properties.Locked = { type: "Bool", value: true };

test("diff compares the two forms with no hub, and tells a difference from a bad file", async () => {
  write("a.rbxl", original);
  write("b.rbxlx", writeXml(edited));
  write("torn.rbxl", original.subarray(0, 900));
  expect(await hub.cli(["diff", "a.rbxl", "b.rbxlx"])).toEqual({
    code: 1,
    stdout: "~ game.Workspace.District0.Building0.Roof Locked: false → true\n",
    stderr: "1 changed.\n",
  });
  expect(await hub.cli(["diff", "a.rbxl", "torn.rbxl"])).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/^torn.rbxl: /),
  });
});

test.skipIf(!Bun.which("git") || process.platform === "win32")(
  "with the manual's two lines, git shows one edit as one line",
  async () => {
    const [, setUp] = /```sh\n(git config[^`]+)```/.exec(
      readFileSync(join(repository, "docs", "reviewing.md"), "utf8"),
    );
    const shell = (script) => runProcess(["sh", "-ec", script], { env: hub.env, cwd: hub.project });
    write("game.rbxl", original);
    await shell(`git init -q\n${setUp.replace("rbx-studio-mcp", program.join(" "))}git add game.rbxl`);
    write("game.rbxl", writeBinary(edited));
    expect((await shell("git diff")).stdout.match(/^[+-] .*/gm)).toEqual(["+  Locked = true"]);
  },
);
