local Players = game:GetService("Players")
local Score = require(game:GetService("ReplicatedStorage").Score)

local COIN_RETURN_SECONDS = 20
local course = workspace.Course
local checkpoints: { [Player]: BasePart } = {}

local function onPlayerTouch(part: BasePart, action: (Player) -> ())
	part.Touched:Connect(function(other)
		local player = Players:GetPlayerFromCharacter(other.Parent)
		if player then
			action(player)
		end
	end)
end

for _, coin in course.Coins:GetChildren() do
	onPlayerTouch(coin, function(player)
		local coins = player:GetAttribute("Coins")
		-- Coins is nil until the player's save has loaded.
		if coin.Transparency > 0 or coins == nil then
			return
		end
		coin.Transparency = 1
		player:SetAttribute("Coins", coins + 1)
		player:SetAttribute("Score", Score.afterCoins(player:GetAttribute("Score"), 1))
		task.wait(COIN_RETURN_SECONDS)
		coin.Transparency = 0
	end)
end

for _, checkpoint in course.Checkpoints:GetChildren() do
	onPlayerTouch(checkpoint, function(player)
		checkpoints[player] = checkpoint
	end)
end

onPlayerTouch(course.Lava, function(player)
	player.Character.Humanoid.Health = 0
end)

Players.PlayerAdded:Connect(function(player)
	player.CharacterAdded:Connect(function(character)
		-- Roblox puts a character on the spawn after this event.
		task.wait()
		if checkpoints[player] then
			character:PivotTo(checkpoints[player].CFrame + Vector3.new(0, 4, 0))
		end
	end)
end)

Players.PlayerRemoving:Connect(function(player)
	checkpoints[player] = nil
end)
