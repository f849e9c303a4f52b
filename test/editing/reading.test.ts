import { beforeAll, expect, test } from "bun:test";
import { textOf } from "../support/hub.ts";
import { useHub } from "../support/place.ts";

const rig = useHub();
let studio;
beforeAll(async () => {
  studio = await rig.open();
  await studio.run(`
    local crowd = Instance.new("Folder") crowd.Name = "Crowd"
    for index = 1, 700 do
      local part = Instance.new("Part", crowd)
      part.Anchored = index % 100 == 0
      part:SetAttribute("Index", index)
      if index % 250 == 0 then part:AddTag("Rare") end
      if index <= 250 then Instance.new("Decal", part).Texture = "rbxassetid://" .. index end
    end
    crowd.Parent = workspace
    local media = Instance.new("Folder", game.ServerStorage) media.Name = "Media"
    Instance.new("Sound", media).SoundId = "http://www.roblox.com/asset/?id=900"
    Instance.new("ImageButton", media).ImageContent = Content.fromUri("rbxassetid://901")
    media.ImageButton.HoverImage = "rbxassetid://901"
    Instance.new("Animation", media).AnimationId = "rbxassetid://900"
    game:GetService("HttpService") game:GetService("Selection")`);
});

const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];

test("the tree is filled breadth first to 500 nodes, counts where it stops, and leaves out internal services", async () => {
  const { tree, nodes, note } = await studio.call("get_instance_tree", { maxDepth: 5 });
  const all = flatten(tree);
  expect([nodes, all.length, note]).toEqual([500, 500, expect.stringContaining("rootPath")]);
  expect(all.find(({ name }) => name === "Crowd").childCount).toBe(700);
  expect(all.map(({ path }) => path)).toContain("game.ServerStorage.Media.Sound");
  expect(all.some(({ className }) => ["Decal", "CoreGui", "HttpService", "Selection"].includes(className))).toBe(false);
  const shallow = await studio.call("get_instance_tree", { rootPath: "ServerStorage", maxDepth: 1 });
  expect(shallow.tree.children).toMatchObject([{ path: "game.ServerStorage.Media", childCount: 3 }]);
});

test("the tree stays under 100 KB with long names, and is whole JSON over MCP", async () => {
  await studio.run(
    'local long = Instance.new("Folder", game.Lighting) for i = 1, 600 do Instance.new("Folder", long).Name = string.rep("\\"", 95) .. i end',
  );
  const text = textOf(
    await (await rig.hub.mcp()).callTool({ name: "get_instance_tree", arguments: { rootPath: "Lighting.Folder" } }),
  );
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(100_000);
  expect(JSON.parse(text).tree.childCount).toBe(600);
});

test("get_properties reads several instances, or only the properties asked for", async () => {
  const { instances } = await studio.call("get_properties", { paths: ["Workspace.Crowd.Part[250]", "Workspace"] });
  expect(instances[0]).toMatchObject({
    name: "Part",
    attributes: { Index: 250 },
    tags: ["Rare"],
    properties: { Position: [0, 0, 0], Color: "#a3a2a5", Material: "Plastic", CustomPhysicalProperties: null },
  });
  expect(instances[1].attributes).toEqual({});
  const only = await studio.call("get_properties", { path: "Workspace.Baseplate", properties: ["Size", "Parent"] });
  expect(only.instances[0].properties).toEqual({ Size: [512, 16, 512], Parent: "game.Workspace" });
});

test("find_instances pages without gaps or repeats, and its filters intersect", async () => {
  const paths = [];
  let cursor;
  do {
    const page = await studio.call("find_instances", {
      root: "Workspace.Crowd",
      className: "BasePart",
      limit: 300,
      cursor,
    });
    paths.push(...page.instances.map(({ path }) => path));
    cursor = page.cursor;
  } while (cursor);
  expect(paths).toEqual(Array.from({ length: 700 }, (_, index) => `game.Workspace.Crowd.Part[${index + 1}]`));
  const found = async (filters) => (await studio.call("find_instances", filters)).instances.map(({ path }) => path);
  expect(await found({ tag: "Rare", properties: { Anchored: true } })).toEqual([paths[499]]);
  expect(await found({ attribute: "Index", attributes: { Index: 7 } })).toEqual([paths[6]]);
  expect(await found({ name: "BASEPL", properties: { Size: [512, 16, 512] } })).toEqual(["game.Workspace.Baseplate"]);
});

test.each([
  ["find_instances", { className: "Prat" }, "Part"],
  ["find_instances", { properties: { Anchord: true } }, "Anchored"],
  ["find_instances", { properties: { Material: "Woood" } }, "Wood"],
  ["get_properties", { path: "Workspace.Baseplate", properties: ["Colour"] }, "Color"],
  ["batch_apply", { tag: "rare", properties: { Name: "x" } }, "Rare"],
  ["batch_apply", { path: "Workspace.Baseplate", properties: { BrickColor: "Brite red" } }, "Bright red"],
  ["edit_instances", { steps: [{ action: "create", className: "Foldr", parent: "Workspace" }] }, "Folder"],
  ["read_script", { path: "ReplicatedStorge.Score" }, "ReplicatedStorage"],
])("%s %j offers the nearest name", async (tool, input, nearest) => {
  expect((await studio.fail(tool, input)).error.hint).toStartWith(`Nearest: ${nearest}`);
});

test("get_asset_ids covers old and new content types, stops at 200 and says so", async () => {
  const first = await studio.call("get_asset_ids");
  expect([first.assets.length, first.total, first.note]).toEqual([200, 252, "There are more."]);
  expect(first.assets[0]).toMatchObject({
    assetId: "1",
    uses: 1,
    usedBy: [{ path: "game.Workspace.Crowd.Part[1].Decal" }],
  });
  const rest = await studio.call("get_asset_ids", { cursor: first.cursor });
  expect(rest.assets.slice(-2).map(({ assetId, usedBy }) => [assetId, usedBy.map(({ property }) => property)])).toEqual(
    [
      ["900", ["SoundId", "AnimationId"]],
      ["901", ["HoverImage", "Image"]],
    ],
  );
});

test("select_instances sets and reads the selection", async () => {
  await studio.call("select_instances", { paths: ["Workspace.Baseplate"] });
  expect(await studio.person('return game:GetService("Selection"):Get()[1].Name')).toBe("Baseplate");
  expect((await studio.call("select_instances")).selection).toMatchObject([{ path: "game.Workspace.Baseplate" }]);
  expect((await studio.call("select_instances", { paths: [] })).count).toBe(0);
});

test("get_api lists members with their types, and enum items", async () => {
  const part = await rig.hub.call("get_api", { name: "Part" });
  expect(part.properties).toEqual(
    expect.arrayContaining(["Size: Vector3", "Material: Enum.Material", "Mass: float [read-only]"]),
  );
  expect(part.events).toContain("Touched(otherPart: BasePart)");
  expect((await rig.hub.call("get_api", { name: "Material", filter: "neon" })).items).toEqual({ Neon: 288 });
  expect((await rig.hub.fail("get_api", { name: "Prat" })).error.hint).toStartWith("Nearest: Part");
  expect((await rig.hub.fail("get_api", { name: "Enum.Matrial" })).error.hint).toStartWith("Nearest: Material");
});

test("a long walk lets frames pass, and one that runs out of time says so and can go on", async () => {
  await studio.run(
    'local big = Instance.new("Folder") for _ = 1, 300 do local f = Instance.new("Folder", big) for _ = 1, 200 do Instance.new("Folder", f) end task.wait() end Instance.new("Model", big) big.Parent = game.ReplicatedFirst',
  );
  await studio.person('_G.frames = 0 game:GetService("RunService").Heartbeat:Connect(function() _G.frames += 1 end)');
  const search = { root: "ReplicatedFirst", className: "Model" };
  const hurried = { headers: { "x-rbx-timeout": "0.1" } };
  let partial;
  // Under load the hub's own timeout can come first, which is an answer too, but not the one under test.
  while (!partial) partial = await studio.call("find_instances", search, hurried).catch(() => undefined);
  expect(partial).toMatchObject({ instances: [], note: expect.stringContaining("Time ran out") });
  expect((await studio.call("find_instances", { ...search, cursor: partial.cursor })).instances).toHaveLength(1);
  expect(await studio.person("return _G.frames")).toBeGreaterThan(5);
});

test.each([
  ["start_stop_play", {}, "play, run, stop"],
  ["edit_instances", { steps: [{ className: "Part" }] }, "create, clone, move, rename, delete"],
  ["import_rbxm", { source: "door.rbxm", parent_path: "Workspace" }, "{path, url, base64}"],
])("%s with %j is told the choices", async (tool, input, hint) => {
  expect((await studio.fail(tool, input)).error.hint).toContain(hint);
});
