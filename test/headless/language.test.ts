import { describe, expect, test } from "bun:test";
import { until } from "../support/hub.ts";
import { pluginOf, sharedWindow } from "./engine.ts";

const { shared, shown, returns, throws } = sharedWindow();

describe("older spellings", () => {
  returns([
    [
      "a member with a small first letter can be read",
      `return workspace.name, workspace.Baseplate.position.Y, workspace:findFirstChildOfClass("SpawnLocation")`,
      "Workspace | -8 | SpawnLocation",
    ],
    [
      "a child comes before such a member",
      `local f = Instance.new("Folder") Instance.new("Part", f).Name = "name" return f.name.ClassName`,
      "Part",
    ],
    [
      "renamed members",
      `local s = Instance.new("Sound") s.Pitch = 2 return s.PlaybackSpeed, #Instance.new("Folder"):children(), game:service("Lighting") == game.lighting, game.Players.numPlayers`,
      "2 | 0 | true | 0",
    ],
    [
      "FontSize is a view of TextSize",
      `local l = Instance.new("TextLabel") l.FontSize = "Size24" return l.TextSize, l.FontSize.Name`,
      "24 | Size24",
    ],
    [
      "renamed enum items",
      `return Enum.RaycastFilterType.Blacklist, #Enum.RaycastFilterType:GetEnumItems()`,
      "Enum.RaycastFilterType.Exclude | 2",
    ],
    [
      "globals",
      `return Spawn == spawn, Wait == wait, string.match(version(), "^0%.%d+%.%d+%.%d+$") ~= nil`,
      "true | true | true",
    ],
  ]);
  throws([[`Instance.new("Part").parent = workspace`, "parent is not a valid member"]]);
});

describe("as Roblox's reference says", () => {
  returns([
    [
      "default names",
      `return Instance.new("StringValue"), game["Run Service"].ClassName, game:GetService("TeleportService"), game.ContentProvider`,
      "Value | RunService | Teleport Service | ContentProvider",
    ],
    [
      "datatypes",
      `return CFrame.new(5, 10, 0):PointToWorldSpace(), Vector3.new(Vector3int16.new(1, 2, 3)), Color3.new(1, 0, 0):ToHSV()`,
      "5, 10, 0 | 0, 0, 0 | 1 | 1 | 1",
    ],
    [
      "graphemes",
      `local all = {} for from, to in utf8.graphemes("ae\\u{301}z") do table.insert(all, from .. "-" .. to) end return table.concat(all, " ")`,
      "1-1 2-4 5-5",
    ],
    [
      "a wait that cannot yield leaves no timer behind",
      `local _, said = pcall(function() for _ in function() task.wait() end do end end) return said, task.wait(0.2) >= 0.2`,
      "thread is not yieldable | true",
    ],
    [
      "debug.loadmodule runs a module afresh",
      `local m = Instance.new("ModuleScript") m.Source = "return { script }" local load = debug.loadmodule(m) return load() ~= load(), load()[1] == m`,
      "true | true",
    ],
    [
      "SharedTable",
      `local s = SharedTable.new({ n = 1, inner = { 5 } }) local frozen = SharedTable.cloneAndFreeze(s, true)
      game:GetService("SharedTableRegistry"):SetSharedTable("s", s)
      local count = 0 for _ in s do count += 1 end
      return SharedTable.increment(s, "n", 2), game:GetService("SharedTableRegistry"):GetSharedTable("s").n, frozen.n, typeof(s.inner), SharedTable.isFrozen(frozen.inner), count`,
      "1 | 3 | 1 | SharedTable | true | 2",
    ],
    [
      "ReflectionService",
      `local r = game:GetService("ReflectionService")
      for _, each in r:GetPropertiesOfClass("Part", { ExcludeInherited = true }) do
        if each.Name == "Shape" then return r:GetClass("Part").Superclass, each.Type.EnumType, each.Permits.Write ~= nil, r:GetClass("Nothing") end
      end`,
      "FormFactorPart | PartType | true | nil",
    ],
  ]);
  throws([
    ["next(UDim2.new())", "table expected, got UDim2"],
    ["table.clone(Color3.new())", "table expected, got Color3"],
    [`return game:GetService("CoreScriptSyncService").Name`, "lacking capability RobloxScript"],
    ["SharedTable.new({ print })", "cannot be stored"],
    ["SharedTable.cloneAndFreeze(SharedTable.new()).x = 1", "frozen"],
    ["task.desynchronize()", "descendant of an Actor"],
  ]);

  test("TestService prints a failure's text in red", async () => {
    await shown(`game:GetService("TestService"):Error("expected 2")`);
    expect(shared.studio.lines.at(-1)).toMatchObject({ level: "Error", text: "TestService: expected 2" });
  });
});

test("an Actor's scripts have their own modules and hear messages; a server may read a client's event", async () => {
  await shown(`local counter = Instance.new("ModuleScript", game.ServerScriptService) counter.Name, counter.Source = "Counter", "return { n = 0 }"
    for index = 1, 2 do
      local actor = Instance.new("Actor", game.ServerScriptService) actor.Name = "Worker" .. index
      Instance.new("Script", actor).Source = [[local counter = require(game.ServerScriptService.Counter)
        script:GetActor():BindToMessageParallel("add", function(total, amount)
          task.desynchronize() counter.n += amount task.synchronize() SharedTable.increment(total, "n", counter.n)
        end)]]
    end
    studio.play()`);
  const send = `local total = SharedTable.new({ n = 0 })
    for index = 1, 2 do game.ServerScriptService["Worker" .. index]:SendMessage("add", total, 5) end
    repeat task.wait() until total.n > 5
    game.Players.Player1.CameraMode = Enum.CameraMode.LockFirstPerson
    local event = Instance.new("RemoteEvent").OnClientEvent
    return total.n, select(2, pcall(event.Connect, event, print))`;
  expect(await shown(send, "server")).toBe("10 | OnClientEvent can only be used on the client");
  await shown("studio.stop()");
});

test("another plugin gets its widget, action and version at load", async () => {
  await shared.studio.setPlugin(
    pluginOf(`local widget = plugin:CreateDockWidgetPluginGuiAsync("Panel", DockWidgetPluginGuiInfo.new("Float", true, false, 200, 100))
      widget.Title = plugin:CreatePluginAction("go", "Go", "Starts it").Text
      print("loaded", widget.Title, widget.Enabled, widget.AbsoluteSize, version() ~= "")`),
  );
  await shown("studio.reloadPlugin()");
  expect(await until(() => shared.studio.output.find((line) => line.startsWith("loaded")))).toBe(
    "loaded Go true 200, 100 true",
  );
});
