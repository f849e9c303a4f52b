import { beforeAll, describe, expect, test } from "bun:test";
import { existsSync, mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createFile, createInstance, writeBinary, writeXml } from "../../src/rbxm/index.ts";
import { hasShared, shared } from "../support/hub.ts";
import { describeFile, differences, hasOracle } from "../support/oracle.ts";
import { snapshot, TRANSPORTS, useHub } from "../support/place.ts";

const rig = useHub();
let studio;
beforeAll(async () => {
  studio = await rig.open();
});

const inProject = (name) => join(rig.hub.project, name);
const script = createInstance("Script", "Run", { Source: { type: "String", value: "require(123456)" } });
const kit = createFile([createInstance("Model", "Kit", {}, [script]), createInstance("Part", "Spare")]);
const base64 = (bytes) => ({ base64: Buffer.from(bytes).toBase64() });
const bring = (source, rest = {}) => studio.call("import_rbxm", { source, parent_path: "ServerStorage", ...rest });

describe.skipIf(!hasShared || !hasOracle)("models saved by Studio", () => {
  const models = hasShared
    ? [...new Bun.Glob("models/*/{binary.rbxm,xml.rbxmx}").scanSync(shared("roblox-files"))].sort()
    : [];
  // Studio refuses these too: a service, and a class that cannot be created.
  const REFUSED = /lighting-with|package-link/;

  test.each(models)("%s goes in and out unchanged", async (model) => {
    const path = shared(`roblox-files/${model}`);
    const outcome = await bring({ path }).catch((error) => error);
    if (REFUSED.test(model) && outcome instanceof Error)
      return expect(outcome.message).toContain("could not read the model");
    const output_path = inProject("out.rbxm");
    await studio.call("export_rbxm", { instance_paths: outcome.instance_ids, output_path, overwrite: true });
    expect(differences(describeFile(readFileSync(path)), describeFile(readFileSync(output_path)))).toEqual([]);
    await studio.call("undo");
  });
});

test("an import is one undo step, from binary or XML, and keeps local scripts as they are", async () => {
  const before = await snapshot(studio);
  for (const bytes of [writeBinary(kit), writeXml(kit)]) {
    expect(await bring(base64(bytes))).toMatchObject({
      instance_count: 2,
      instance_paths: ["game.ServerStorage.Kit", "game.ServerStorage.Spare"],
    });
    expect(await studio.run("return game.ServerStorage.Kit.Run.Enabled")).toBe(true);
    await studio.call("undo");
    expect(await snapshot(studio)).toEqual(before);
  }
});

test("a URL needs the user's leave on loopback, and its scripts arrive disabled", async () => {
  const server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response(writeBinary(kit)) });
  expect((await bring({ url: server.url.href }).catch((error) => error)).code).toBe("forbidden");
  writeFileSync(join(rig.hub.home, "config.json"), JSON.stringify({ allowedDownloadHosts: ["127.0.0.1"] }));
  expect((await bring({ url: server.url.href })).scripts).toMatchObject([
    { disabled: true, warnings: ["line 1 requires a module by asset id: require(123456)"] },
  ]);
  await studio.call("undo");
  server.stop(true);
});

test.each([
  [base64("<!DOCTYPE html><html>Not found</html>"), /HTML/],
  [base64(writeBinary(createFile([createInstance("Workspace", "Workspace")]))), /place file/],
  [base64(writeBinary(kit).slice(0, 150)), /cut (off|short)/],
  [{ base64: "not base64!" }, /not valid base64/],
  [{ path: "missing.rbxm" }, /no file at/],
  [{ path: "a", url: "b" }, /has path and url/],
  [{}, /has nothing/],
])("what is not a model is refused by name (%#)", async (source, message) => {
  expect((await bring(source).catch((error) => error)).message).toMatch(message);
});

test("an export is refused before writing: services, missing paths, existing files and protected folders", async () => {
  const refusal = async (instance_paths, output_path) =>
    (await studio.fail("export_rbxm", { instance_paths, output_path })).error.message;
  expect(await refusal(["Workspace"], "a.rbxm")).toContain("is a service");
  expect(await refusal(["Workspace.Baseplate", "Workspace.Terrain"], "a.rbxm")).toContain("cannot be created");
  expect(await refusal(["Workspace.Nope"], "a.rbxm")).toContain("no child");
  expect(existsSync(inProject("a.rbxm"))).toBe(false);
  writeFileSync(inProject("taken.rbxm"), "mine");
  expect(await refusal(["Workspace.Baseplate"], "taken.rbxm")).toContain("exists");
  expect(await refusal(["Workspace.Baseplate"], "a.txt")).toContain("wrong extension");
  const plugins = join(rig.hub.env.HOME, "Plugins");
  mkdirSync(plugins);
  await rig.hub.cli(["install-plugin", "--plugins-dir", plugins]);
  symlinkSync(plugins, inProject("link"), "junction");
  expect(await refusal(["Workspace.Baseplate"], "link/a.rbxm")).toContain("plugins folder");
  expect(await refusal(["Workspace.Baseplate"], "../config/a.rbxm")).toContain("config folder");
  expect(readFileSync(inProject("taken.rbxm"), "utf8")).toBe("mine");
});

test("live state goes out of a playtest's server and back in", async () => {
  await studio.call("start_stop_play", { mode: "run" });
  await studio.run("workspace.Baseplate:SetAttribute('Live', 7)", "server");
  await studio.call("export_rbxm", {
    instance_paths: ["Workspace.Baseplate"],
    output_path: "deep/live.rbxm",
    target: "server",
  });
  expect((await bring({ path: "deep/live.rbxm" }, { target: "server" })).undoable).toBe(false);
  expect(await studio.run("return game.ServerStorage.Baseplate:GetAttribute('Live')", "server")).toBe(7);
  await studio.call("start_stop_play", { mode: "stop" });
});

test.each(TRANSPORTS)("a 40 MiB model goes in and out over %s", async (_, quirks) => {
  const window = await rig.open({ quirks: { ...quirks, requestBodyLimit: true } });
  const noise = () => ({ type: "SharedString", value: crypto.getRandomValues(new Uint8Array(2 ** 20)) });
  const unions = Array.from({ length: 40 }, (_, index) =>
    createInstance("UnionOperation", `U${index}`, { PhysicalConfigData: noise() }),
  );
  const bytes = writeBinary(createFile([createInstance("Model", "Big", {}, unions)]));
  writeFileSync(inProject("big.rbxm"), bytes);
  await window.call("import_rbxm", { source: { path: "big.rbxm" }, parent_path: "Workspace" });
  await window.call("export_rbxm", { instance_paths: ["Workspace.Big"], output_path: "big.rbxm", overwrite: true });
  const digest = (file) => (hasOracle ? Bun.hash(JSON.stringify(describeFile(file))) : Math.round(file.length / 1e4));
  expect(bytes.length).toBeGreaterThan(40 * 2 ** 20);
  expect(digest(readFileSync(inProject("big.rbxm")))).toBe(digest(bytes));
  await window.close();
});

test("an export holds each instance once, however often it or its ancestor is named", async () => {
  const window = await rig.open();
  await window.run(
    'for n = 1, 3000 do local part = Instance.new("Folder", workspace) part.Name = `N{n}` Instance.new("Model", part) end',
  );
  const outer = Array.from({ length: 3000 }, (_, n) => `Workspace.N${n + 1}`);
  const instance_paths = ["Workspace.N1.Model", ...outer, "Workspace.N2"];
  expect((await window.call("export_rbxm", { instance_paths, output_path: "many.rbxm" })).instance_count).toBe(3000);
});
