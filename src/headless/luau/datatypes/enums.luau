local host = require("host")
local kinds = require("datatypes/kinds")

type Items = { name: string, list: { any }, byName: { [string]: any }, byValue: { [number]: any } }

local enums = {}
local byName: { [string]: any } = {}
local itemsOf: { [any]: Items } = {}

local newItem = kinds.define("EnumItem", {
	methods = {
		IsA = function(item: any, name: string): boolean
			return itemsOf[item.EnumType].name == name
		end,
	},
	text = function(item: any): string
		return `Enum.{item.EnumType}.{item.Name}`
	end,
})

local enumMethods = {
	GetEnumItems = function(enum: any): { any }
		return table.clone(itemsOf[enum].list)
	end,
	FromName = function(enum: any, name: string): any
		return itemsOf[enum].byName[name]
	end,
	FromValue = function(enum: any, value: number): any
		return itemsOf[enum].byValue[value]
	end,
}

local newEnum = kinds.define("Enum", {
	operators = {
		__index = function(enum: any, key: any): any
			return itemsOf[enum].byName[key]
				or enumMethods[key]
				or error(`{tostring(key)} is not a valid member of "Enum.{enum}"`, 2)
		end,
	},
	text = function(enum: any): string
		return itemsOf[enum].name
	end,
})

function enums.find(name: string): any?
	local entries = not byName[name] and type(name) == "string" and host.call("enumItems", name)
	if entries then
		local enum, items = newEnum({}), { name = name, list = {}, byName = {}, byValue = {} }
		for index, entry in entries do
			local item = newItem({ Name = entry[1], Value = entry[2], EnumType = enum })
			items.list[index], items.byName[item.Name] = item, item
			for _, formerName in entry[3] do
				items.byName[formerName] = item
			end
			items.byValue[item.Value] = items.byValue[item.Value] or item
		end
		byName[name], itemsOf[enum] = enum, items
	end
	return byName[name]
end

-- The item for an item, a name or a number, as properties and arguments take them.
function enums.cast(name: string, value: any): any?
	local enum = enums.find(name)
	if kinds.typeof(value) == "EnumItem" then
		return if value.EnumType == enum then value else nil
	end
	return enum and (itemsOf[enum].byName[value] or itemsOf[enum].byValue[value])
end

function enums.expect(name: string, value: any): any
	return enums.cast(name, value) or error(`Invalid value "{tostring(value)}" for enum {name}`, 0)
end

-- A file may hold a number that the API table does not list.
function enums.fromStored(name: string, value: number): any
	return enums.cast(name, value) or newItem({ Name = tostring(value), Value = value, EnumType = enums.find(name) })
end

local function getEnums(): { any }
	local all = {}
	for index, name in host.call("enumNames") do
		all[index] = enums.find(name)
	end
	return all
end

enums.Enum = kinds.define("Enums", {
	operators = {
		__index = function(_, key: any): any
			return if key == "GetEnums"
				then getEnums
				else enums.find(key) or error(`{tostring(key)} is not a valid member of "Enum"`, 2)
		end,
	},
})({})

return enums
