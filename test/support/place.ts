import { afterAll, beforeAll } from "bun:test";
import { startHub } from "./hub.ts";
import { openStudio } from "./studio.ts";

/** A hub and windows that last for one test file or `describe`. */
export function useHub(options = {}) {
  const studios = [];
  const rig = {
    hub: undefined,
    async open(studioOptions = {}) {
      const studio = await openStudio(rig.hub, studioOptions);
      studios.push(studio);
      /** These name the window, so that other windows on the hub do not matter. */
      studio.call = (tool, input = {}, callOptions = {}) =>
        rig.hub.call(tool, { instance_id: studio.id, ...input }, callOptions);
      studio.fail = (tool, input = {}, callOptions = {}) =>
        rig.hub.fail(tool, { instance_id: studio.id, ...input }, callOptions);
      studio.run = async (code, target = undefined) => (await studio.call("run_code", { code, target })).returned[0];
      return studio;
    },
    async closeWindows() {
      await Promise.all(studios.splice(0).map((studio) => studio.close()));
    },
  };
  beforeAll(async () => {
    rig.hub = await startHub(options);
  });
  afterAll(async () => {
    await Promise.all(studios.map((studio) => studio.kill()));
    await rig.hub.close();
  });
  return rig;
}

export const TRANSPORTS = [
  ["websocket", { noWebSocket: false }],
  ["poll", { noWebSocket: true }],
];

/** Luau that counts how often it has run, in an attribute of Workspace. */
export const counting = (name) => `workspace:SetAttribute("${name}", (workspace:GetAttribute("${name}") or 0) + 1)`;
export const countOf = (studio, name) => studio.person(`return workspace:GetAttribute("${name}") or 0`);

/** The whole place as the engine holds it, read behind the plugin's back: saved properties and editor text. */
export function snapshot(studio) {
  return studio.person(`
    local lines = {}
    for _, service in { "Workspace", "ReplicatedStorage", "ServerScriptService", "ServerStorage", "StarterGui", "StarterPlayer" } do
      for _, each in game:GetService(service):GetDescendants() do
        local parts = { each:GetFullName(), each.ClassName, table.concat(each:GetTags(), ",") }
        for name, value in each:GetAttributes() do table.insert(parts, name .. "=" .. tostring(value)) end
        table.sort(parts)
        for _, name in { "CFrame", "Size", "Color", "Material", "Anchored", "Transparency", "PrimaryPart", "Value" } do
          local ok, value = pcall(function() return each[name] end)
          if ok then table.insert(parts, tostring(value)) end
        end
        if each:IsA("LuaSourceContainer") then table.insert(parts, game:GetService("ScriptEditorService"):GetEditorSource(each)) end
        table.insert(lines, table.concat(parts, "|"))
      end
    end
    table.sort(lines)
    return lines`);
}
