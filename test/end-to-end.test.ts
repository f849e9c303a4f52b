import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runProcess, startHub, textOf } from "./support/hub.ts";
import { png, startOpenCloud, writeSignedPolicy } from "./support/open-cloud.ts";
import { openStudio } from "./support/studio.ts";

const GAME = `local Players = game:GetService("Players")
local Obby = require(game.ServerStorage.Obby)

Players.PlayerAdded:Connect(Obby.join)
game.ReplicatedStorage.Buy.OnServerEvent:Connect(Obby.buy)
for _, pad in game:GetService("CollectionService"):GetTagged("Checkpoint") do
	pad.Touched:Connect(function(hit)
		local player = Players:GetPlayerFromCharacter(hit.Parent)
		if player then Obby.reach(player, pad) end
	end)
end
`;
const OBBY = `local Obby = {}

function Obby.join(player)
	player:SetAttribute("Stage", 0)
	player:SetAttribute("Coins", 0)
end

function Obby.reach(player, pad)
	if pad:GetAttribute("Stage") ~= player:GetAttribute("Stage") + 1 then return end
	player:SetAttribute("Stage", pad:GetAttribute("Stage"))
	player:SetAttribute("Coins", player:GetAttribute("Coins") + 10)
end

function Obby.buy(player)
	if player:GetAttribute("Coin") < 25 then return end
	player:SetAttribute("Coins", player:GetAttribute("Coins") - 25)
	player:SetAttribute("Boots", true)
end

return Obby
`;
const SHOP = `script.Parent.Panel.Boots.Activated:Connect(function()
	game.ReplicatedStorage.Buy:FireServer()
end)
`;
const PLAY = `local player = game.Players:GetPlayers()[1]
for stage = 1, 3 do require(game.ServerStorage.Obby).reach(player, workspace.Course["Stage" .. stage]) end
return player:GetAttribute("Coins")`;

/** Each gives a call's answer as text, which is all that its kind of user sees. */
const CALLERS = {
  async MCP(hub) {
    const client = await hub.mcp();
    return async (name, input) => {
      const result = await client.callTool({ name, arguments: input });
      return { failed: result.isError === true, text: textOf(result) };
    };
  },

  /** Finds each route in the OpenAPI document. */
  async curl(hub) {
    const { paths } = JSON.parse((await runProcess(["curl", "-sS", `${hub.url}/openapi.json`])).stdout);
    const routes = Object.entries(paths).flatMap(([path, methods]) =>
      Object.entries(methods).map(([method, { operationId }]) => [operationId, { method, path }]),
    );
    const headers = [
      `Authorization: Bearer ${hub.token}`,
      `x-rbx-project: ${hub.project}`,
      "x-rbx-client: curl",
      `x-roblox-api-key: ${hub.env.ROBLOX_API_KEY}`,
      `x-roblox-api-base-url: ${hub.env.ROBLOX_API_BASE_URL}`,
    ].flatMap((header) => ["-H", header]);
    return async (name, input) => {
      const { method, path } = Object.fromEntries(routes)[name];
      const query = Object.entries(input).flatMap(([key, value]) => ["-G", "--data-urlencode", `${key}=${value}`]);
      const data = method === "get" ? query : ["-X", method.toUpperCase(), "-d", JSON.stringify(input)];
      const { code, stdout } = await runProcess([
        "curl",
        "-sS",
        "--fail-with-body",
        ...headers,
        ...data,
        hub.url + path,
      ]);
      return { failed: code !== 0, text: stdout };
    };
  },
};

describe.each(Object.keys(CALLERS))("a new user, over %s", (kind) => {
  let cloud;
  let hub;
  let studio;
  let attempt;
  async function call(name, input = {}) {
    const { failed, text } = await attempt(name, input);
    if (failed) throw new Error(text);
    expect(text.length).toBeLessThan(6000);
    return text;
  }
  beforeAll(async () => {
    cloud = await startOpenCloud();
    hub = await startHub({ env: cloud.env });
    studio = await openStudio(hub);
    attempt = await CALLERS[kind](hub);
  });
  afterAll(async () => {
    await studio.kill();
    await hub.close();
    await cloud.close();
  });

  test("builds an obby with checkpoints and a shop screen", async () => {
    expect(await call("get_instance_tree")).toContain("SpawnLocation");
    const pads = [1, 2, 3].map((stage) => ({
      className: "Part",
      name: `Stage${stage}`,
      properties: { Position: [stage * 14, stage * 2, 0], Size: [8, 1, 8] },
      attributes: { Stage: stage },
      tags: ["Checkpoint"],
    }));
    const boots = { className: "TextButton", name: "Boots", properties: { Text: "Boots: 25", Size: [1, 0, 0, 40] } };
    const panel = {
      className: "Frame",
      name: "Panel",
      properties: { Size: [0.3, 0, 0.4, 0], BackgroundColor3: "#202030" },
      children: [boots],
    };
    await call("edit_instances", {
      steps: [
        { action: "create", className: "Model", name: "Course", parent: "Workspace", children: pads },
        { action: "create", className: "ScreenGui", name: "Shop", parent: "StarterGui", children: [panel] },
        { action: "create", className: "RemoteEvent", name: "Buy", parent: "ReplicatedStorage" },
      ],
    });
    expect(
      await call("batch_apply", { tag: "Checkpoint", properties: { Anchored: true, Material: "Neon" } }),
    ).toContain('"changed":3');
    await call("edit_scripts", {
      edits: [
        { path: "ServerStorage.Obby", className: "ModuleScript", source: OBBY },
        { path: "ServerScriptService.Game", className: "Script", source: GAME },
        { path: "StarterGui.Shop.Clicks", className: "LocalScript", source: SHOP },
      ],
    });

    expect((await attempt("run_script_in_play_mode", { code: PLAY })).text).toMatch(/"verdict":"passed".*"value":30/);
  });

  test("finds the planted error in a playtest, and fixes it", async () => {
    const buy = "game.ReplicatedStorage.Buy:FireServer() task.wait(0.3)";
    const { failed, text } = await attempt("run_script_in_play_mode", { code: buy, target: "client" });
    const [script, line] = [text.match(/"script":"([^"]+)"/)[1], Number(text.match(/"line":(\d+)/)[1])];
    expect([failed, script, line]).toEqual([true, "game.ServerStorage.Obby", 15]);
    expect(await call("read_script", { path: script, startLine: line, endLine: line })).toMatch(/"Coin\\?"/);
    await call("edit_scripts", { edits: [{ path: script, oldText: '"Coin"', newText: '"Coins"' }] });

    await call("start_stop_play", { mode: "play" });
    await call("run_code", { code: PLAY, target: "server" });
    const code = `${buy} local me = game.Players.LocalPlayer repeat task.wait() until me:GetAttribute("Boots") return "left " .. me:GetAttribute("Coins")`;
    expect(await call("run_code", { code, target: "client" })).toContain("left 5");
    await call("start_stop_play", { mode: "stop" });
  });

  test("uploads a folder of textures, uses one, and saves the place", async () => {
    mkdirSync(join(hub.project, "textures"));
    for (const seed of [1, 2, 3]) writeFileSync(join(hub.project, "textures", `tile${seed}.png`), png(seed));
    const folder = { folder: "textures", glob: "*.png", assetType: "Image" };
    expect((await attempt("plan_upload_batch", folder)).text).toContain("policy init");
    await writeSignedPolicy(hub.home, { allowed_roots: [hub.project] });
    const plan = await call("plan_upload_batch", folder);
    const [planId, confirmPhrase] = [plan.match(/batch:[\w-]+/)[0], plan.match(/UPLOAD BATCH 3 files .*?sha:\w{8}/)[0]];
    const uploaded = await call("upload_batch", { planId, confirm: true, confirmPhrase });
    expect(cloud.uploads.map(({ assetId }) => uploaded.includes(String(assetId)))).toEqual([true, true, true]);

    const Texture = `rbxassetid://${cloud.uploads[0].assetId}`;
    await call("edit_instances", {
      steps: [{ action: "create", className: "Decal", parent: "Workspace.Course.Stage1", properties: { Texture } }],
    });
    await call("save_place", { output_path: "obby.rbxlx" });
    writeFileSync(
      join(hub.project, "check.luau"),
      `print(workspace.Course.Stage1.Decal.Texture, (function() ${PLAY} end)())`,
    );
    expect(await hub.cli(["headless", "obby.rbxlx", "--run", "check.luau", "--play"])).toMatchObject({
      stdout: expect.stringContaining(`${Texture} 30`),
      stderr: expect.stringMatching(/Verdict: passed/),
    });
  });
});
