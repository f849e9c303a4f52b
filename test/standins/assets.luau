-- The Creator Store, holding what a test adds with `studio.addAsset`.
local classes = require("model/classes")
local host = require("host")
local main = require("main")
local scheduler = require("scheduler")
local tree = require("model/tree")

local PAGE_SIZE, MODEL = 21, 10

function main.commands.globals.studio.addAsset(asset)
	local entry = table.clone(asset)
	entry.objects = asset.objects
		and main.commands.globals.game:GetService("SerializationService"):SerializeInstancesAsync(asset.objects)
	host.call("setShared", string.format("asset %020d", asset.id), entry)
end

local function fetch(id)
	scheduler.awaitHost("nextTurn")
	return host.call("getShared", string.format("asset %020d", id or 0)) or error("HTTP 404 (Not Found)", 0)
end

classes.extend("DataModel", {
	GetObjects = function(game, url)
		local objects = fetch(tonumber(string.match(url, "%d+$") or "")).objects or error("The asset is not a model", 0)
		return game.object:GetService("SerializationService"):DeserializeInstancesAsync(buffer.fromstring(objects))
	end,
})

local function search(_, text, page)
	scheduler.awaitHost("nextTurn")
	local results = {}
	for _, key in host.call("sharedKeys", "asset ") do
		local asset = host.call("getShared", key)
		if asset.objects and string.find(string.lower(asset.name), string.lower(text), 1, true) then
			table.insert(results, {
				Name = asset.name,
				AssetId = asset.id,
				AssetVersionId = asset.id,
				CreatorName = asset.creator or "Roblox",
			})
		end
	end
	local first = (page or error("Argument 2 missing or nil", 0)) * PAGE_SIZE + 1
	return {
		{
			CurrentStartIndex = first,
			TotalCount = PAGE_SIZE,
			Results = table.move(results, first, first + PAGE_SIZE - 1, 1, {}),
		},
	}
end

classes.extend("InsertService", {
	GetFreeModels = search,
	GetFreeModelsAsync = search,
	LoadAsset = function(service, id)
		if not fetch(id).owned then
			error("User is not authorized to access Asset.", 0)
		end
		local model = tree.create("Model").object
		for _, object in service.parent.object:GetObjects(`rbxassetid://{id}`) do
			object.Parent = model
		end
		return model
	end,
})

local function productInfo(_, id)
	local asset = fetch(id)
	return {
		AssetId = id,
		Name = asset.name,
		Description = asset.description or "",
		AssetTypeId = asset.typeId or MODEL,
		Creator = { Name = asset.creator or "Roblox", CreatorType = "User", CreatorTargetId = 1 },
		IsPublicDomain = true,
	}
end

classes.extend("MarketplaceService", { GetProductInfo = productInfo, GetProductInfoAsync = productInfo })
