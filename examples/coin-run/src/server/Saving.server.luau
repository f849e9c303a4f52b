local DataStoreService = game:GetService("DataStoreService")
local Players = game:GetService("Players")

local loaded: { [Player]: boolean } = {}

-- An unpublished place has no data stores, so even this can fail.
local function saves(): DataStore
	return DataStoreService:GetDataStore("Saves")
end

local function save(player: Player)
	-- Saving after a failed load would wipe the player's coins.
	if not loaded[player] then
		return
	end
	loaded[player] = nil
	local data = { coins = player:GetAttribute("Coins"), hasBoots = player:GetAttribute("HasBoots") }
	saves():SetAsync(tostring(player.UserId), data)
end

Players.PlayerAdded:Connect(function(player)
	local ok, data = pcall(function()
		return saves():GetAsync(tostring(player.UserId))
	end)
	loaded[player] = ok
	data = ok and data or { coins = 0, hasBoots = false }
	player:SetAttribute("HasBoots", data.hasBoots)
	player:SetAttribute("Coins", data.coins)
end)

Players.PlayerRemoving:Connect(save)

game:BindToClose(function()
	for _, player in Players:GetPlayers() do
		save(player)
	end
end)
