import { beforeAll, expect, test } from "bun:test";
import { useHub } from "../support/place.ts";

const rig = useHub();
let call: (name: string, input: object) => Promise<string>;

const block = (name: string, Position: number[], Size: number[], className = "Part") => ({
  action: "create",
  parent: "Workspace",
  className,
  name,
  properties: { Anchored: true, Position, Size },
});

const RULES = `local Players = game:GetService("Players")
local function onTouch(part, act)
	part.Touched:Connect(function(hit)
		local player = Players:GetPlayerFromCharacter(hit.Parent)
		if player then act(player) end
	end)
end
for stage = 1, 3 do
	local pad = workspace["Stage" .. stage]
	pad.Enabled = false
	onTouch(pad, function(player)
		pad.Enabled, player.RespawnLocation = true, pad
		player:SetAttribute("Stage", stage)
	end)
end
onTouch(workspace.Lava, function(player) player.Character.Humanoid.Health = 0 end)
onTouch(workspace.Trophy, function(player) player:SetAtribute("Won", true) end)`;

beforeAll(async () => {
  const studio = await rig.open();
  const client = await rig.hub.mcp();
  call = async (name, input) =>
    (await client.callTool({ name, arguments: { instance_id: studio.id, ...input } })).content[0].text;
  // Over a void: a gap, a gap with a step up, then a wall to go round.
  const steps = [
    { action: "delete", path: "Workspace.Baseplate" },
    block("Stage1", [0, 0.5, -16], [10, 1, 10], "SpawnLocation"),
    block("Stage2", [0, 3.5, -29], [10, 1, 10], "SpawnLocation"),
    block("Yard", [0, 3.5, -49], [30, 1, 30]),
    block("Wall", [0, 10, -44], [14, 12, 1]),
    block("Stage3", [0, 4.1, -56], [6, 0.2, 6], "SpawnLocation"),
    block("Lava", [11, 4.1, -56], [4, 0.2, 4]),
    block("Trophy", [4, 2, 4], [1, 2, 1]),
    {
      action: "create",
      parent: "ServerScriptService",
      className: "Script",
      name: "Rules",
      properties: { Source: RULES },
    },
  ];
  expect(await call("edit_instances", { steps })).not.toContain("error");
});

const walk = (name: string) => ({ action: "walk", path: `Workspace.${name}` });
const play = async (actions: object[], code = "") => call("run_script_in_play_mode", { actions, code });

test("a player jumps over three checkpoints, dies on lava and comes back at the last", async () => {
  const text = await play(
    ["Stage1", "Stage2", "Stage3", "Lava"].map(walk),
    `local player = game.Players.Player1 player.CharacterAdded:Wait() task.wait(1)
     return player:GetAttribute("Stage"), math.round(player.Character:GetPivot().Z)`,
  );
  const { verdict, value, done } = JSON.parse(text.split("\n")[0]);
  expect({ verdict, value, last: done.at(-1) }, text).toEqual({
    verdict: "passed",
    value: [3, -56],
    last: expect.stringContaining("and died"),
  });
});

test("a typo in a Touched handler fails the verdict with its line", async () => {
  expect(await play([walk("Trophy")], "task.wait(0.2)")).toContain(
    "ServerScriptService.Rules:17: SetAtribute is not a valid member",
  );
});

test("a walk that cannot go on says where it stopped, and at what", async () => {
  expect(await play([{ action: "walk", position: [0, 3, 80] }])).toMatch(
    /actions\[0\]: The character stopped at \[.*nothing to land on/,
  );
  expect(await play([walk("Stage1"), walk("Stage2"), { action: "walk", position: [0, 40, -44.2] }])).toContain(
    "Workspace.Wall is in the way",
  );
});

test("W walks away from the camera at WalkSpeed", async () => {
  const text = await play(
    [{ action: "key", key: "W", seconds: 0.25 }],
    "task.wait(0.5) return game.Players.Player1.Character:GetPivot().Z",
  );
  expect(JSON.parse(text.split("\n")[0]).value).toBeWithin(-5, -3);
});
