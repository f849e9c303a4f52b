// Test suites that pass in Roblox, as npm serves them.
import { afterAll, beforeAll, expect, test } from "bun:test";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import { createFile, createInstance, readRobloxFileAt, writeBinary } from "../../src/rbxm/index.ts";
import { runProcess, startHub } from "../support/hub.ts";

// These are not in package.json, since roblox-ts would take their types for the plugin's own.
const PACKAGES = {
  "@rbxts/matter": "0.8.5",
  "@rbxts/immut": "0.4.4-ts.0",
  "@rbxts/testez": "0.4.2-ts.0",
  "@rbxts/jest": "0.1.0",
  "@rbxts/jest-globals": "0.1.0",
  "@jsdotlua/jest": "3.10.0",
  "@jsdotlua/jest-globals": "3.10.0",
};

const hub = await startHub({ start: false });
const modules = join(hub.project, "node_modules");
afterAll(() => hub.close());
beforeAll(async () => {
  writeFileSync(join(hub.project, "package.json"), JSON.stringify({ dependencies: PACKAGES }));
  const command = [process.execPath, "install", "--ignore-scripts", "--linker", "hoisted", "--cwd", hub.project];
  expect(await runProcess(command, { env: process.env })).toMatchObject({ code: 0 });
});

const moduleOf = (name, source, children = []) =>
  createInstance("ModuleScript", name, { Source: { type: "String", value: source } }, children);
const folderOf = (name, children) => createInstance("Folder", name, {}, children);

/** A folder of Luau as Rojo would build it. */
function treeOf(folder, name, convert = (source, _file) => source) {
  const sourceOf = (file) => convert(readFileSync(join(folder, file), "utf8"), join(folder, file));
  const files = readdirSync(folder);
  const init = files.find((file) => /^init\.luau?$/.test(file));
  const children = files.flatMap((file) => {
    if (statSync(join(folder, file)).isDirectory()) return [treeOf(join(folder, file), file, convert)];
    return file !== init && /\.luau?$/.test(file) ? [moduleOf(file.replace(/\.luau?$/, ""), sourceOf(file))] : [];
  });
  return init ? moduleOf(name, sourceOf(init), children) : folderOf(name, children);
}

function run(children, script) {
  const place = createFile([
    createInstance("Workspace", "Workspace"),
    createInstance("ReplicatedStorage", "ReplicatedStorage", {}, children),
  ]);
  writeFileSync(join(hub.project, "suite.rbxl"), writeBinary(place));
  writeFileSync(join(hub.project, "run.luau"), `local storage = game:GetService("ReplicatedStorage")\n${script}`);
  return hub.cli(["headless", "suite.rbxl", "--run", "run.luau"]);
}

test.each([
  ["matter/lib", 57],
  ["immut/src", 36],
])("the specs of %s pass on TestEZ", async (folder, count) => {
  const children = [
    treeOf(join(modules, "@rbxts", folder), "Library"),
    treeOf(join(modules, "@rbxts/testez/src"), "TestEZ"),
  ];
  const result = await run(children, "require(storage.TestEZ).TestBootstrap:run({ storage.Library })");
  expect(result).toMatchObject({ code: 0, stdout: expect.stringContaining(`${count} passed, 0 failed`) });
});

/** These packages name modules by path, which their users have darklua turn into instances. This does the same. */
const withInstanceRequires = (root, name) => (source, file) =>
  source.replace(/require\(["'](@pkg\/[^"']+|\.[^"']*)["']\)/g, (_, path) => {
    const target = path.startsWith("@")
      ? [basename(path)]
      : [name, ...relative(root, resolve(dirname(file), path)).split(/[\\/]/)];
    const steps = target.map((step) => step.replace(/\.luau?$/, "")).filter((step) => step !== "init" && step !== "");
    return `require(game.ReplicatedStorage.Packages${steps.map((step) => `["${step}"]`).join("")})`;
  });

const JEST_PACKAGES = {
  "@jsdotlua": () =>
    [...readdirSync(join(modules, "@jsdotlua")).map((name) => `@jsdotlua/${name}`), "symbol-luau", "luau-regexp"].map(
      (name) => {
        const { main } = JSON.parse(readFileSync(join(modules, name, "package.json"), "utf8"));
        const root = join(modules, name, dirname(main));
        return treeOf(root, basename(name), withInstanceRequires(root, basename(name)));
      },
    ),
  "@rbxts": () => [
    ...["jest", "jest-globals"].map((name) => folderOf(name, [treeOf(join(modules, "@rbxts", name, "src"), "src")])),
    ...[
      ["JestLua", "jest-vendor/jest-lua.rbxm"],
      ["ReactLua", "react-vendor/react-lua.rbxmx"],
    ].map(([name, file]) => Object.assign(readRobloxFileAt(join(modules, "@rbxts", file)).roots[0], { name })),
  ],
};

test.each([
  ["@jsdotlua", ""],
  ["@rbxts", ".src"],
])("Jest from %s has mocks and fake timers, and reports a failure's text", async (scope, entry) => {
  const spec = `local globals = require(game.ReplicatedStorage.Packages["jest-globals"]${entry})
    local it, expect, jest = globals.it, globals.expect, globals.jest
    it("calls a mock", function()
      local mock = jest.fn()
      mock(1, Vector3.one)
      expect(mock).toHaveBeenCalledWith(1, Vector3.one)
    end)
    it("skips an hour", function()
      jest.useFakeTimers()
      local isLate = false
      task.delay(3600, function() isLate = true end)
      jest.advanceTimersByTime(3600 * 1000)
      expect(isLate).toBe(true)
      jest.useRealTimers()
    end)
    it("counts coins", function() expect({ coins = 1 }).toEqual({ coins = 2 }) end)`;
  const tests = folderOf("Tests", [
    moduleOf("jest.config", 'return { testMatch = { "**/*.spec" } }'),
    moduleOf("game.spec", spec),
  ]);
  const script = `local outcome = require(storage.Packages.jest${entry}).runCLI(storage.Tests, {}, { storage.Tests }):expect()
    print("passed", outcome.results.numPassedTests, "failed", outcome.results.numFailedTests)`;
  const { stdout, stderr } = await run([folderOf("Packages", JEST_PACKAGES[scope]()), tests], script);
  expect(Bun.stripANSI(stdout + stderr)).toMatch(
    /counts coins[\s\S]*-\s+"coins": 2[\s\S]*\+\s+"coins": 1[\s\S]*passed 2 failed 1/,
  );
  expect(stderr).toContain("Verdict: passed");
  expect((await hub.cli(["test", "suite.rbxl"])).stdout).toMatch(
    /^FAILED .*: counts coins\n.*"game.spec"\]:\d+: [\s\S]*Verdict: failed. 2 passed, 1 failed.\n$/,
  );
});
