-- Converts what scripts pass to the types that the API table states.
local enums = require("datatypes/enums")
local kinds = require("datatypes/kinds")
local tree = require("model/tree")

-- Each returns nil for a value that it cannot convert.
local CASTS: { [string]: (any) -> any } = {
	string = function(value)
		return if type(value) == "string" or type(value) == "number" then tostring(value) else nil
	end,
	double = function(value)
		return if type(value) == "string" or type(value) == "number" then tonumber(value) else nil
	end,
}
CASTS.ContentId = CASTS.string

for name, narrow in { float = kinds.float, int = kinds.integer, int64 = math.round } do
	CASTS[name] = function(value)
		local number = CASTS.double(value)
		return number and (narrow(number))
	end
end

local EXACT = { Function = "function", Array = "table", Dictionary = "table", Instances = "table", boolean = "boolean" }
EXACT.buffer = "buffer"
for _, name in kinds.names do
	EXACT[name] = name
end

local casts = {}

function casts.property(member: any, value: any): any
	local expected = member.className or member.enumName or member.type
	local result
	if member.type == "Instance" or member.type == "PhysicalProperties" then
		if value == nil then
			return nil
		end
		local node = tree.nodeOf(value)
		if node and not node.class.isA[expected] then
			error(`Unable to assign property {member.name}. Expected {expected} got {node.class.name}`, 0)
		end
	end
	if member.type == "boolean" and value == nil then
		-- Games rely on this, as in `beam.Enabled = sun and isDay`.
		return false
	elseif member.type == "Enum" then
		result = enums.cast(member.enumName, value)
		if not result then
			error(`Unable to assign property {member.name}. Invalid value "{tostring(value)}" for enum {expected}`, 0)
		end
	elseif CASTS[member.type] then
		result = CASTS[member.type](value)
	elseif kinds.typeof(value) == member.type then
		result = value
	end
	if result == nil then
		error(`Unable to assign property {member.name}. {expected} expected, got {kinds.typeof(value)}`, 0)
	end
	return result
end

local function castFor(typeName: string, isClass: boolean?): ((any) -> any)?
	if isClass then
		return function(value)
			local node = tree.nodeOf(value)
			return if node and node.class.isA[typeName] then node else nil
		end
	elseif typeName == "boolean" then
		return function(value)
			return value ~= false
		end
	elseif EXACT[typeName] then
		return function(value)
			return if kinds.typeof(value) == EXACT[typeName] then value else nil
		end
	end
	return CASTS[typeName] or enums.find(typeName) and function(value)
		return enums.cast(typeName, value)
	end
end

-- The function that checks a method's argument, or nil where anything goes. Instances become nodes.
function casts.parameter(parameter: any, position: number): ((any) -> any)?
	local typeName = string.gsub(parameter.type, "%?$", "")
	local cast = castFor(typeName, parameter.isClass)
	-- The reference gives no default for some trailing arguments that Studio lets one leave out.
	local isRequired = not parameter.default
		and typeName == parameter.type
		and (position == 1 or typeName == "Function")
	return cast
		and function(value)
			if value == nil then
				return if isRequired then error(`Argument {position} missing or nil`, 0) else nil
			end
			local result = cast(value)
			return if result == nil then error(`Unable to cast {kinds.typeof(value)} to {typeName}`, 0) else result
		end
end

function casts.nodes(objects: any): { tree.Node }
	local nodes = {}
	for index, object in kinds.expect(objects, "table") do
		nodes[index] = tree.nodeOf(object) or error(`Unable to cast {kinds.typeof(object)} to Instance`, 0)
	end
	return nodes
end

return casts
