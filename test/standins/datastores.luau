-- Data stores, shared by all DataModels of the window.
local classes = require("model/classes")
local host = require("host")
local json = require("json")
local place = require("model/place")
local scheduler = require("scheduler")
local session = require("session")
local store = require("model/store")
local tree = require("model/tree")
local values = require("model/values")

local MAX_NAME, MAX_VALUE, PAGE_SIZE = 50, 4_194_304, 50

local function checkName(what, name)
	if name == "" then
		error(`101: {what} can't be empty.`, 0)
	elseif #name > MAX_NAME then
		error(`102: {what} exceeds the {MAX_NAME} character limit.`, 0)
	end
end

local function checkPublished()
	if store.get(place.dataModel, "PlaceId") == 0 then
		error("You must publish this place to the web to access DataStore.", 0)
	end
end

local function request()
	if session.role == "client" then
		error("DataStore can't be accessed from client", 0)
	end
	host.call("setShared", "dataStoreRequests", (host.call("getShared", "dataStoreRequests") or 0) + 1)
	scheduler.awaitHost("nextTurn")
	if host.call("getShared", "apiAccessOff") then
		error(
			"403: StudioAccessToApisNotAllowed: Cannot write to DataStore from studio if API access is not enabled.",
			0
		)
	elseif host.call("getShared", "dataStoreError") then
		error(host.call("getShared", "dataStoreError"), 0)
	end
end

local function read(dataStore, key)
	checkName("Key name", key)
	request()
	return host.call("getShared", dataStore.prefix .. key)
end

local function opened(entry)
	if not entry or not entry.json then
		return nil, nil
	end
	local info = store.create("DataStoreKeyInfo", nil, {
		Version = tostring(entry.version),
		CreatedTime = entry.created,
		UpdatedTime = entry.updated,
	})
	info.entry = entry
	return json.decode(entry.json), info.object
end

local function write(dataStore, key, value, userIds, metadata)
	local ok, text = pcall(json.encode, value)
	if not ok or text == "null" then
		error("104: Cannot store this value in data store. Data stores can only accept valid UTF-8 characters.", 0)
	elseif #text > MAX_VALUE then
		error("105: Serialized value exceeds 4MB limit.", 0)
	end
	local now = host.call("now")
	local old = host.call("getShared", dataStore.prefix .. key) or { version = 0, created = now }
	local entry = { json = text, version = old.version + 1, created = old.created, updated = now }
	entry.userIds, entry.metadata = userIds or {}, metadata or {}
	host.call("setShared", dataStore.prefix .. key, entry)
	return entry
end

local function pages(className, items, pageSize, cursor)
	local node = tree.create(className)
	node.items, node.size, node.start =
		items, if (pageSize or 0) > 0 then pageSize else PAGE_SIZE, tonumber(cursor or "") or 0
	return node.object
end

local function isFinished(node)
	return node.start + node.size >= #node.items
end

local stores = {}

classes.extend("DataStoreService", {
	GetDataStore = function(_, name, scope)
		checkPublished()
		checkName("DataStore name", name)
		checkName("Scope", scope or "global")
		local prefix = "store\0" .. name .. "\0" .. (scope or "global") .. "\0"
		stores[prefix] = stores[prefix] or tree.create("DataStore", name)
		stores[prefix].prefix = prefix
		return stores[prefix].object
	end,
	ListDataStoresAsync = function(_, prefix, pageSize, cursor)
		checkPublished()
		request()
		local items, last = {}, nil
		for _, key in host.call("sharedKeys", "store\0" .. (prefix or "")) do
			local name, entry = string.split(key, "\0")[2], host.call("getShared", key)
			if name ~= last then
				local fields = { DataStoreName = name, CreatedTime = entry.created, UpdatedTime = entry.updated }
				table.insert(items, store.create("DataStoreInfo", nil, fields).object)
			end
			last = name
		end
		return pages("DataStoreListingPages", items, pageSize, cursor)
	end,
})

classes.extend("GlobalDataStore", {
	GetAsync = function(dataStore, key)
		return opened(read(dataStore, key))
	end,
	SetAsync = function(dataStore, key, value, userIds, options)
		read(dataStore, key)
		return tostring(write(dataStore, key, value, userIds, options and options.metadata).version)
	end,
	UpdateAsync = function(dataStore, key, transform)
		local value, userIds, metadata = transform(opened(read(dataStore, key)))
		return opened(value ~= nil and write(dataStore, key, value, userIds, metadata))
	end,
	IncrementAsync = function(dataStore, key, delta)
		return opened(write(dataStore, key, (opened(read(dataStore, key)) or 0) + (delta or 1)))
	end,
	RemoveAsync = function(dataStore, key)
		local entry = read(dataStore, key)
		if entry then
			local tombstone = { version = entry.version + 1, created = entry.created, updated = host.call("now") }
			host.call("setShared", dataStore.prefix .. key, tombstone)
		end
		return opened(entry)
	end,
})

classes.extend("DataStore", {
	ListKeysAsync = function(dataStore, prefix, pageSize, cursor, excludeDeleted)
		request()
		local items = {}
		for _, key in host.call("sharedKeys", dataStore.prefix .. (prefix or "")) do
			if not excludeDeleted or host.call("getShared", key).json then
				local fields = { KeyName = string.sub(key, #dataStore.prefix + 1) }
				table.insert(items, store.create("DataStoreKey", nil, fields).object)
			end
		end
		return pages("DataStoreKeyPages", items, pageSize, cursor)
	end,
})

classes.extend("Pages", {
	IsFinished = { get = isFinished },
	Cursor = {
		get = function(node)
			return if isFinished(node) then "" else tostring(node.start + node.size)
		end,
	},
	GetCurrentPage = function(node)
		return table.move(node.items, node.start + 1, node.start + node.size, 1, {})
	end,
	AdvanceToNextPageAsync = function(node)
		request()
		node.start += if isFinished(node) then error("No pages to advance to", 0) else node.size
	end,
})

local GIVEN = { initial = store.NONE }
classes.extend("DataStoreKey", { KeyName = GIVEN })
classes.extend("DataStoreInfo", { DataStoreName = GIVEN, CreatedTime = GIVEN, UpdatedTime = GIVEN })
classes.extend("DataStoreKeyInfo", {
	Version = GIVEN,
	CreatedTime = GIVEN,
	UpdatedTime = GIVEN,
	GetUserIds = function(info)
		return values.copy(info.entry.userIds)
	end,
	GetMetadata = function(info)
		return values.copy(info.entry.metadata)
	end,
})
classes.extend("DataStoreSetOptions", {
	SetMetadata = function(options, metadata)
		options.metadata = values.copy(metadata)
	end,
})
