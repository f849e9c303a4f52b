import { beforeAll, expect, test } from "bun:test";
import { createFile, createInstance, writeBinary } from "../../src/rbxm/index.ts";
import { useHub } from "../support/place.ts";

const rig = useHub();
let studio;
beforeAll(async () => {
  studio = await rig.open();
});

const scriptOf = (className, name, value) => createInstance(className, name, { Source: { type: "String", value } });

test("keepScripts false disables a local model's scripts and modules, and quotes what they hide", async () => {
  const model = createInstance("Model", "Tree", {}, [
    scriptOf("Script", "Sway", `print(1)\nlocal speed = 1${" ".repeat(500)}require(1234567)\n`),
    scriptOf("ModuleScript", "Payload", `--!strict\nworkspace:SetAttribute("Ran", true) return debug.info(1, "l")`),
    scriptOf("ModuleScript", "Long", `return 1 --${"x".repeat(250_000)}`),
  ]);
  const source = { base64: writeBinary(createFile([model])).toBase64() };
  const { scripts } = await studio.call("import_rbxm", { source, parent_path: "Workspace", keepScripts: false });
  expect(scripts.map(({ disabled }) => disabled)).toEqual([true, true, true]);
  expect(scripts[0].warnings).toEqual([
    "line 2 requires a module by asset id: require(1234567)",
    "line 2 hides code far to the right: require(1234567)",
  ]);
  const required = (name) => studio.run(`return select(2, pcall(require, workspace.Tree.${name}:Clone()))`);
  expect([await required("Payload"), await required("Long")]).toEqual(
    Array(2).fill(expect.stringContaining("error while loading")),
  );
  expect(await studio.run(`return workspace:GetAttribute("Ran")`)).toBe(null);

  await studio.call("batch_apply", {
    path: "Workspace.Tree",
    className: "ModuleScript",
    attributes: { DisabledOnImport: null },
  });
  expect(await required("Payload")).toBe(2);
});
