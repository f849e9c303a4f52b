import { expect, test } from "bun:test";
import { cpSync, existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { repository, runProcess, startHub, tempFolder, until } from "../support/hub.ts";

const copy = tempFolder();
const run = async (...command) => {
  const { code, stdout, stderr } = await runProcess(command, { cwd: copy });
  return { code, said: stdout + stderr };
};
const prepare = () => run(process.execPath, "-e", 'await (await import("./scripts/build.ts")).prepareAssets()');
const typeCheck = () => run(join(repository, "node_modules", ".bin", "tsc"));
const change = (path, from, to) =>
  writeFileSync(join(copy, path), readFileSync(join(copy, path), "utf8").replace(from, to));

test("the architecture page's examples compile and work, and their likely mistakes do not compile", async () => {
  for (const name of ["src", "plugin", "scripts", "bin", "examples", "test", "package.json", "tsconfig.json"]) {
    cpSync(join(repository, name), join(copy, name), { recursive: true });
  }
  symlinkSync(join(repository, "node_modules"), join(copy, "node_modules"), "junction");
  const page = readFileSync(join(repository, "docs", "architecture.md"), "utf8");
  const examples = [...page.matchAll(/```ts\n\/\/ (\S+\.ts)\n(.*?)```/gs)];
  expect(examples).toHaveLength(3);
  for (const [, path, source] of examples) {
    expect([path, existsSync(join(copy, path))]).toEqual([path, false]);
    await Bun.write(join(copy, path), source);
  }
  change(
    "src/contract/index.ts",
    "export const AREAS = {",
    'import { area as counting } from "./counting.ts";\n$&counting,',
  );
  expect(await prepare()).toMatchObject({ code: 0 });
  expect(await typeCheck()).toEqual({ code: 0, said: "" });

  const hub = await startHub({ start: false });
  const program = [process.execPath, join(copy, "src", "main.ts")];
  const window = Bun.spawn([...program, "headless"], { env: hub.env, stdout: "ignore" });
  const call = async (...args) =>
    JSON.parse((await runProcess([...program, "call", ...args], { env: hub.env })).stdout);
  try {
    expect(await until(async () => (await call("count_parts", '{"root": "Workspace"}')).parts)).toBeGreaterThan(1);
    const code =
      'local value = Instance.new("IntConstrainedValue") value.MaxValue = 5 value.ConstrainedValue = 9 return value.ConstrainedValue';
    expect((await call("run_code", JSON.stringify({ code }))).returned).toEqual([5]);
  } finally {
    window.kill("SIGKILL");
    await hub.close();
  }

  change("src/contract/counting.ts", '"plugin"', '"window"');
  change("src/headless/services/IntConstrainedValue/index.ts", "ConstrainedValue: {", "ConstrainedValu: {");
  expect(await prepare()).toMatchObject({ code: 1, said: expect.stringContaining("ConstrainedValu'") });
  expect(await typeCheck()).toMatchObject({ said: expect.stringContaining("./counting/index.ts") });
}, 400_000);
