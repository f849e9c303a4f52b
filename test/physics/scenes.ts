import { beforeAll, expect, test } from "bun:test";
import { useHub } from "../support/place.ts";

/** Luau for building scenes. `at` is a scene's own spot on a floor whose top is at 0. */
export const HELPERS = `
local V = Vector3.new
local function make(className, properties, parent)
  local instance = Instance.new(className)
  for name, value in properties do instance[name] = value end
  instance.Parent = parent or workspace
  return instance
end
local function loose(position, size, properties)
  local part = Instance.new(properties and properties.ClassName or "Part")
  part.Size, part.Position = size or V(2, 2, 2), position
  for name, value in properties or {} do if name ~= "ClassName" then part[name] = value end end
  part.Parent = workspace
  return part
end
local function fixed(position, size, properties)
  local part = loose(position, size, properties)
  part.Anchored = true
  return part
end
local function attach(part, frame)
  local attachment = make("Attachment", {}, part)
  attachment.WorldCFrame = frame or part.CFrame
  return attachment
end
local function join(className, first, second, frame, properties)
  properties = properties or {}
  properties.Attachment0, properties.Attachment1 = attach(first, frame), attach(second, frame)
  return make(className, properties, first)
end
local function npc(position)
  local model = game.Players:CreateHumanoidModelFromDescription(Instance.new("HumanoidDescription"), Enum.HumanoidRigType.R15)
  model:PivotTo(CFrame.new(position + V(0, 3, 0)))
  model.Parent = workspace
  task.wait(0.2)
  return model.Humanoid, model.HumanoidRootPart
end
local function highest(part, seconds)
  local top, deadline = part.Position.Y, time() + seconds
  while time() < deadline do task.wait() top = math.max(top, part.Position.Y) end
  return top
end
local function follow(humanoid, path)
  for _, waypoint in path:GetWaypoints() do
    if waypoint.Action == Enum.PathWaypointAction.Jump then humanoid.Jump = true end
    humanoid:MoveTo(waypoint.Position)
    humanoid.MoveToFinished:Wait()
  end
end
`;

/** A number within `tolerance` of the value. */
export const near = (value: number, tolerance = 0.05) => ({ value, tolerance });

/** Each scene is a name, Luau, and what it returns. They run side by side in one playtest, far apart. */
export function playScenes(scenes: [string, string, unknown[]][]): void {
  const rig = useHub();
  let results = {};
  beforeAll(async () => {
    const bodies = scenes.map(([, source]) => `function(at)\n${source}\nend`);
    const code = `${HELPERS}
      for _, child in workspace:GetChildren() do
        if child.ClassName ~= "Terrain" and child.ClassName ~= "Camera" then child:Destroy() end
      end
      local results, running = {}, 0
      for index, scene in { ${bodies.join(",\n")} } do
        local at = V(index % 8 * 240, 0, index // 8 * 240)
        fixed(at - V(0, 2, 0), V(200, 4, 200), { Name = "Floor" })
        running += 1
        task.spawn(function()
          results[index] = { select(2, pcall(scene, at)) }
          running -= 1
        end)
      end
      while running > 0 do task.wait() end
      return game:GetService("HttpService"):JSONEncode(results)`;
    const run = await (await rig.open()).call("run_script_in_play_mode", { code, mode: "run", timeoutSeconds: 20 });
    expect(run).toMatchObject({ verdict: "passed" });
    results = JSON.parse(run.value);
  });
  test.each(scenes.map(([name, , wanted], at) => [name, wanted, at]))("%s", (_, wanted, at) => {
    const settled = results[at].map((got, index) => {
      const { value, tolerance } = wanted[index] ?? {};
      return typeof got === "number" && Math.abs(got - value) <= tolerance ? wanted[index] : got;
    });
    expect(settled).toEqual(wanted);
  });
}
