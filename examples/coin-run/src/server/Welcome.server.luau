local Players = game:GetService("Players")
local Score = require(game:GetService("ReplicatedStorage").Score)

Players.PlayerAdded:Connect(function(player)
	player:SetAttribute("Score", Score.afterCoins(0, 1))
	print(`Welcome, {player.Name}`)
end)
