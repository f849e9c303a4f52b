local ReplicatedStorage = game:GetService("ReplicatedStorage")
local Boots = require(ReplicatedStorage:WaitForChild("Boots"))

local player = game:GetService("Players").LocalPlayer
local hud = script.Parent

local function show()
	hud.Coins.Text = `Coins: {player:GetAttribute("Coins") or 0}`
	hud.Shop.Buy.Text = if player:GetAttribute("HasBoots") then "Yours" else `Buy for {Boots.PRICE} coins`
end

player.AttributeChanged:Connect(show)
show()

hud.Shop.Buy.Activated:Connect(function()
	ReplicatedStorage.BuyBoots:FireServer()
end)
