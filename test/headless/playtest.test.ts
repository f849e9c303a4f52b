import { afterEach, expect, test } from "bun:test";
import { until } from "../support/hub.ts";
import { pluginOf, sharedWindow } from "./engine.ts";

const plugin = pluginOf(`
local links, run = game:GetService("PluginConnectionService"), game:GetService("RunService")
if run:IsEdit() then
  links.Connected:Connect(function(link)
    task.wait()
    link:BindToMessage(function(message) print("heard " .. message) end)
  end)
else
  local link = links:GetPluginConnectionsOfType("Edit")[1] or links.Connected:Wait()
  link:SendMessage(if run:IsServer() then "server" else "client")
end`);
const { shared, person, shown } = sharedWindow({ plugin });

afterEach(() => person("studio.stop()"));

const printed = (text) => until(() => shared.studio.output.includes(text));
const addScript = (className, parent, source) =>
  `local s = Instance.new("${className}") s.Source = [==[${source}]==] s.Parent = ${parent}`;
const ROLES = `local r = game:GetService("RunService") return r:IsEdit(), r:IsServer(), r:IsClient(), r:IsRunMode()`;

test("each DataModel has its role, its scripts and its copy of the plugin", async () => {
  await person(`${addScript("LocalScript", "game.StarterPlayer.StarterPlayerScripts", "print('I am', game.Players.LocalPlayer)")}
    Instance.new("Folder", workspace).Archivable = false
    studio.play()`);
  for (const line of ["heard server", "heard client", "Welcome, Player1", "I am Player1"]) await printed(line);
  expect(await shown(ROLES)).toBe("true | true | true | false");
  expect(await shown(ROLES, "server")).toBe("false | true | false | false");
  expect(await shown(ROLES, "client")).toBe("false | false | true | false");
  expect(await shown("return workspace:FindFirstChild('Folder'), pcall(loadstring, '')", "server")).toMatch(
    /^nil \| false/,
  );
  expect(await shown("return #game.ServerScriptService:GetChildren()", "client")).toBe("0");
  expect(await shown("return game.ChangeHistoryService:TryBeginRecording('x')")).toBe("nil");

  await person("workspace.Baseplate:Destroy()", "server");
  expect(await shown("studio.stop() return workspace.Baseplate, studio.counters().testDataModels")).toBe(
    "Baseplate | 0",
  );
});

test("the server's changes and remotes reach each client, and a client's changes stay its own", async () => {
  await person("studio.multiplayer(2)");
  await person(
    `local remote, part = Instance.new("RemoteFunction", game.ReplicatedStorage), Instance.new("Part")
     remote.OnServerInvoke = function(player, list) return player.Name, list[1] * 2, part end
     Instance.new("ObjectValue", workspace).Value = part
     part.Parent = workspace
     part.Size, part.Name = Vector3.one, "Shared"
     part:SetAttribute("Level", 3)
     Instance.new("RemoteEvent", workspace):FireAllClients("early")`,
    "server",
  );
  const seen = `local name, doubled, part = game.ReplicatedStorage:WaitForChild("RemoteFunction"):InvokeServer({ Vector3.one })
    part.Anchored = true
    return name, doubled, part.Size, part:GetAttribute("Level"), workspace.Value.Value, workspace.RemoteEvent.OnClientEvent:Wait()`;
  expect(await shown(seen, "client-2")).toBe("Player2 | 2, 2, 2 | 1, 1, 1 | 3 | Shared | early");
  expect(await shown("return workspace.Shared.Anchored", "server")).toBe("false");

  await person(`game:GetService("StudioTestService"):LeaveTest()`, "client-2");
  await until(async () => (await shown("return #game.Players:GetPlayers()", "client")) === "1");
});

test("a script parented during a test shares the game's modules, and stops when destroyed", async () => {
  await person("studio.run()");
  const result = await shown(
    `require(game.ReplicatedStorage.Score).COIN_VALUE = -1
     ${addScript("Script", "workspace", `require(game.ReplicatedStorage.Score).COIN_VALUE += 1`)}
     ${addScript("Script", "workspace", `while true do workspace:SetAttribute("Ticks", (workspace:GetAttribute("Ticks") or 0) + 1) workspace:SetAttribute("Coin", require(game.ReplicatedStorage.Score).COIN_VALUE) workspace:SetAttribute("Reads", (pcall(function() return script.Source end))) task.wait() end`)}
     task.wait() s:Destroy()
     local ticks = workspace:GetAttribute("Ticks") task.wait() task.wait()
     return workspace:GetAttribute("Coin"), workspace:GetAttribute("Reads"), workspace:GetAttribute("Ticks") - ticks`,
    "server",
  );
  expect(result).toBe("11 | false | 0");
});

test("a character dies and comes back", async () => {
  await person("studio.play()");
  const result = await shown(
    `local player = game.Players.Player1 local old = player.Character
     game.Players.RespawnTime = 0 old.Humanoid:TakeDamage(150)
     return old.Humanoid.Health, player.CharacterAdded:Wait().Humanoid.Health, old.Parent`,
    "server",
  );
  expect(result).toBe("0 | 100 | nil");
});

test("EndTest's value returns from the call that started the test, after BindToClose", async () => {
  const source = `game:BindToClose(function() task.wait() print("closed") end)
    local tests = game:GetService("StudioTestService") tests:EndTest({ color = tests:GetTestArgs() })`;
  const result = await shown(`${addScript("Script", "workspace", source)}
    local tests = game:GetService("StudioTestService")
    local value = tests:ExecuteRunModeAsync(Color3.new(1, 0, 0)) s:Destroy()
    return typeof(value.color), value.color, tests.EditModeActive`);
  expect(result).toBe("Color3 | 1, 0, 0 | true");
  expect(shared.studio.output).toContain("closed");
});

test("players join the smallest open team and can change it, and the game's clock runs", async () => {
  await person(`for name, color in { Red = "Bright red", Blue = "Bright blue" } do
      local team = Instance.new("Team", game:GetService("Teams"))
      team.Name, team.TeamColor, team.AutoAssignable = name, BrickColor.new(color), name == "Red"
    end
    studio.play()`);
  const STATE = "local p = game.Players.Player1 return p.Team, p.TeamColor, p.Neutral, #game.Teams.Red:GetPlayers()";
  expect(await shown(STATE, "server")).toBe("Red | Bright red | false | 1");
  await person(
    `game.Teams.Blue.PlayerAdded:Connect(function(p) print("Blue has", p) end)
     game.Players.Player1.Team = game.Teams.Blue`,
    "server",
  );
  await printed("Blue has Player1");
  await until(async () => (await shown(STATE, "client")) === "Blue | Bright blue | false | 0");
  expect(await shown(`game.Players.Player1.Team = nil ${STATE}`, "server")).toBe("nil | White | true | 0");
  expect(await shown("return workspace.DistributedGameTime > 0", "server")).toBe("true");
});
