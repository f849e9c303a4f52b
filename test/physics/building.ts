/** Luau for building scenes. */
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
