local Players = game:GetService("Players")
local ReplicatedStorage = game:GetService("ReplicatedStorage")
local Boots = require(ReplicatedStorage.Boots)

local function wearBoots(player: Player)
	local humanoid = player.Character and player.Character:FindFirstChildOfClass("Humanoid")
	if humanoid and player:GetAttribute("HasBoots") then
		humanoid.WalkSpeed = Boots.WALK_SPEED
	end
end

ReplicatedStorage.BuyBoots.OnServerEvent:Connect(function(player)
	local left = Boots.coinsAfterBuying(player:GetAttribute("Coins") or 0, player:GetAttribute("HasBoots"))
	if left then
		player:SetAttribute("Coins", left)
		player:SetAttribute("HasBoots", true)
	end
end)

Players.PlayerAdded:Connect(function(player)
	local function update()
		wearBoots(player)
	end
	player.CharacterAdded:Connect(update)
	player:GetAttributeChangedSignal("HasBoots"):Connect(update)
end)
