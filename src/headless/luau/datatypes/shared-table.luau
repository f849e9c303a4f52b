-- Everything runs in series here, so each operation is atomic as it stands.
local kinds = require("datatypes/kinds")

type Content = { items: { [any]: any }, isFrozen: boolean }

local UNSHAREABLE = { ["function"] = true, thread = true, userdata = true, buffer = true, Instance = true }
local CONTENT = newproxy()
local SharedTable = {}

local function contentOf(shared: any): Content
	return rawget(kinds.expect(shared, "SharedTable"), CONTENT)
end

local function writable(shared: any): { [any]: any }
	local content = contentOf(shared)
	return if content.isFrozen then error("attempt to modify a frozen SharedTable", 0) else content.items
end

local function checkKey(key: any): any
	local isValid = type(key) == "string" or type(key) == "number" and key % 1 == 0 and key >= 0 and key < 2 ^ 32
	return if isValid then key else error("A SharedTable key must be a string or an integer from 0 to 2^32 - 1", 0)
end

local function set(shared: any, key: any, value: any)
	local kind = kinds.typeof(value)
	if UNSHAREABLE[kind] then
		error(`A value of type {kind} cannot be stored in a SharedTable`, 0)
	end
	writable(shared)[checkKey(key)] = if kind == "table" then SharedTable.new(value) else value
end

local create = kinds.define("SharedTable", {
	isMutable = true,
	operators = {
		__index = function(shared: any, key: any): any
			return contentOf(shared).items[checkKey(key)]
		end,
		__newindex = set,
		__iter = function(shared: any): ...any
			return next, table.clone(contentOf(shared).items)
		end,
	},
})

function SharedTable.new(source: { [any]: any }?): any
	local shared = create({ [CONTENT] = { items = {}, isFrozen = false } })
	for key, value in kinds.expect(source or {}, "table") do
		set(shared, key, value)
	end
	return shared
end

local function clone(shared: any, isFrozen: boolean, copies: { [any]: any }?): any
	local items = table.clone(contentOf(shared).items)
	local copy = create({ [CONTENT] = { items = items, isFrozen = isFrozen } })
	if copies then
		copies[shared] = copy
		for key, value in items do
			if kinds.typeof(value) == "SharedTable" then
				items[key] = copies[value] or clone(value, isFrozen, copies)
			end
		end
	end
	return copy
end

function SharedTable.clone(shared: any, isDeep: boolean?): any
	return clone(shared, false, if isDeep then {} else nil)
end

function SharedTable.cloneAndFreeze(shared: any, isDeep: boolean?): any
	return clone(shared, true, if isDeep then {} else nil)
end

function SharedTable.clear(shared: any)
	table.clear(writable(shared))
end

function SharedTable.increment(shared: any, key: any, delta: number): number
	local old = kinds.expect(shared[key], "number")
	shared[key] = old + delta
	return old
end

function SharedTable.update(shared: any, key: any, change: (any) -> any)
	shared[key] = change(shared[key])
end

function SharedTable.isFrozen(shared: any): boolean
	return contentOf(shared).isFrozen
end

function SharedTable.size(shared: any): number
	local size = 0
	for _ in contentOf(shared).items do
		size += 1
	end
	return size
end

return { SharedTable = SharedTable }
