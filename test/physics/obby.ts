import { HELPERS } from "./building.ts";

/** Builds an obby: three checkpoints over gaps of four studs, and lava after the last. */
export const BUILD_OBBY = `${HELPERS}
for _, child in workspace:GetChildren() do
  if child.ClassName ~= "Terrain" and child.ClassName ~= "Camera" then child:Destroy() end
end
fixed(V(0, 0, 0), V(10, 1, 10), { ClassName = "SpawnLocation", Duration = 0 })
for stage = 1, 3 do fixed(V(stage * 14, stage, 0), V(10, 1, 10), { Name = "Checkpoint" .. stage }) end
fixed(V(52, 3, 0), V(10, 1, 10), { Name = "Lava" })
game.Players.RespawnTime = 1
make("Script", { Name = "Obby", Source = [[
workspace.Lava.Touched:Connect(function(part)
	local humanoid = part.Parent:FindFirstChildOfClass("Humanoid")
	if humanoid then
		humanoid.Health = 0
	end
end)
for stage = 1, 3 do
	workspace["Checkpoint" .. stage].Touched:Connect(function(part)
		local player = game.Players:GetPlayerFromCharacter(part.Parent)
		if player then
			player:SetAttribute("Stage", stage)
		end
	end)
end
game.Players.PlayerAdded:Connect(function(player)
	player.CharacterAdded:Connect(function(character)
		local checkpoint = workspace:FindFirstChild("Checkpoint" .. (player:GetAttribute("Stage") or 0))
		if checkpoint then
			character:PivotTo(checkpoint.CFrame + Vector3.new(0, 4, 0))
		end
	end)
end)
]] }, game.ServerScriptService)`;

/** On a client: walks and jumps to the lava, and waits for the next character. */
export const PLAY_OBBY = `
local player = game.Players.LocalPlayer
local humanoid = (player.Character or player.CharacterAdded:Wait()):WaitForChild("Humanoid")
local stages = {}
task.wait(0.5)
for stage = 1, 3 do
  humanoid:MoveTo(Vector3.new(stage * 14 - 10, 0, 0))
  humanoid.MoveToFinished:Wait()
  humanoid.Jump = true
  humanoid:MoveTo(Vector3.new(stage * 14, 0, 0))
  humanoid.MoveToFinished:Wait()
  stages[stage] = player:GetAttribute("Stage")
end
humanoid:MoveTo(workspace.Lava.Position)
humanoid.Died:Wait()
local character = player.CharacterAdded:Wait()
task.wait(0.5)
local position = character:GetPivot().Position
return string.format("stages %s, again at %.1f, %.1f", table.concat(stages, " "), position.X, position.Y)`;

/** Drops boxes and balls in a heap, and gives every digit of where they lie. */
export const HEAP = `${HELPERS}
local random, parts = Random.new(7), {}
for index = 1, 20 do
  parts[index] = loose(V(14, 6 + index * 2.5, 0) + random:NextUnitVector(), nil, { Shape = if index % 3 == 0 then "Ball" else "Block" })
end
task.wait(1.5)
for index, part in parts do parts[index] = tostring(part.CFrame) end
return table.concat(parts, ";")`;
