import { afterAll, expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createFile, createInstance, writeBinary } from "../../src/rbxm/index.ts";
import { openHeadless } from "../support/headless.ts";
import { startHub } from "../support/hub.ts";

const hub = await startHub();
afterAll(() => hub.close());

const cloning = (thousands) => `local model = Instance.new("Model")
  for index = 1, 1000 do local part = Instance.new("Part", model) part.Position, part.Anchored = Vector3.new(index, 0, 0), true end
  for _ = 1, ${thousands} do model:Clone().Parent = workspace task.wait() end`;

function runScript(source) {
  writeFileSync(join(hub.project, "job.luau"), source);
  return hub.cli(["headless", "--run", "job.luau", "--save", "large.rbxl", "--force", "--timeout", "170"]);
}

test("a place of 900,000 parts is saved", async () => {
  expect(await runScript(cloning(900))).toMatchObject({ code: 0 });
  expect(readFileSync(join(hub.project, "large.rbxl")).readInt32LE(20)).toBeGreaterThan(900_000);
});

test("a run that takes all the memory is refused, and does not idle until its timeout", async () => {
  const { code, stderr } = await runScript(cloning(5000));
  expect(stderr).toContain("not enough memory");
  expect(stderr).not.toContain("had not ended");
  expect(code).toBe(1);
});

test.skipIf(process.platform !== "linux")("memory levels off while a large model is imported and deleted", async () => {
  const parts = Array.from({ length: 10_000 }, () => createInstance("Part", "Part"));
  const base64 = writeBinary(createFile([createInstance("Model", "Heap", {}, parts)])).toBase64();
  const window = await openHeadless(hub);
  const megabytesAfter = async (rounds) => {
    for (let round = 0; round < rounds; round++) {
      await window.call("import_rbxm", { source: { base64 }, parent_path: "Workspace" });
      await window.call("edit_instances", { steps: [{ action: "delete", path: "Workspace.Heap" }] });
    }
    return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${window.pid}/status`, "utf8"))[1]) / 1024;
  };
  try {
    const early = await megabytesAfter(70);
    expect(await megabytesAfter(130)).toBeLessThan(early * 1.4);
  } finally {
    await window.stop("SIGKILL");
  }
});
