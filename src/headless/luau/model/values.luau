-- Engine values as plain data, for the host and for other DataModels: `{ type name, payload }`, or a primitive as is.
local datatypes = require("datatypes/all")
local enums = require("datatypes/enums")
local host = require("host")
local kinds = require("datatypes/kinds")

type Codec = { pack: (any) -> any, unpack: (any) -> any }
-- How instances are named on the other side. Either function may give nil.
export type Links = { idOf: (any) -> number?, objectOf: (number) -> any? }

local codecs: { [string]: Codec } = {}
local values = {}

-- A datatype whose constructor takes the numbers at these paths.
local function numeric(name: string, paths: string, construct: any?)
	local steps = {}
	for path in string.gmatch(paths, "%S+") do
		table.insert(steps, string.split(path, "."))
	end
	codecs[name] = {
		pack = function(value)
			local numbers = {}
			for index, path in steps do
				numbers[index] = if path[2] then value[path[1]][path[2]] else value[path[1]]
			end
			return numbers
		end,
		unpack = function(numbers)
			return (construct or datatypes[name].new)(table.unpack(numbers))
		end,
	}
end

numeric("Vector3", "X Y Z")
numeric("Vector3int16", "X Y Z")
numeric("Vector2", "X Y")
numeric("Vector2int16", "X Y")
numeric("Color3", "R G B")
numeric("BrickColor", "Number")
numeric("UDim", "Scale Offset")
numeric("UDim2", "X.Scale X.Offset Y.Scale Y.Offset")
numeric("Rect", "Min.X Min.Y Max.X Max.Y")
numeric("NumberRange", "Min Max")
numeric("NumberSequenceKeypoint", "Time Value Envelope")
numeric("PhysicalProperties", "Density Friction Elasticity FrictionWeight ElasticityWeight AcousticAbsorption")
numeric("DateTime", "UnixTimestampMillis", datatypes.DateTime.fromUnixTimestampMillis)
numeric("TweenInfo", "Time EasingStyle.Value EasingDirection.Value RepeatCount Reverses DelayTime")
numeric("Font", "Family Weight.Value Style.Value")
numeric("Ray", "Origin.X Origin.Y Origin.Z Direction.X Direction.Y Direction.Z", function(x, y, z, ...)
	return datatypes.Ray.new(vector.create(x, y, z), vector.create(...))
end)
numeric("ColorSequenceKeypoint", "Time Value.R Value.G Value.B", function(time, ...)
	return datatypes.ColorSequenceKeypoint.new(time, datatypes.Color3.new(...))
end)

for _, name in { "NumberSequence", "ColorSequence" } do
	local function each(list: { any }, convert: (any) -> any): { any }
		for index, item in list do
			list[index] = convert(item)
		end
		return list
	end
	codecs[name] = {
		pack = function(value)
			return each(value.Keypoints, codecs[`{name}Keypoint`].pack)
		end,
		unpack = function(keypoints)
			return datatypes[name].new(each(keypoints, codecs[`{name}Keypoint`].unpack))
		end,
	}
end

for name, enumName in { Faces = "NormalId", Axes = "Axis" } do
	codecs[name] = {
		pack = function(value)
			local bits = 0
			for _, item in datatypes.Enum[enumName]:GetEnumItems() do
				bits += if value[item.Name] then 2 ^ item.Value else 0
			end
			return bits
		end,
		unpack = function(bits)
			local items = {}
			for _, item in datatypes.Enum[enumName]:GetEnumItems() do
				if bit32.btest(bits, 2 ^ item.Value) then
					table.insert(items, item)
				end
			end
			return datatypes[name].new(table.unpack(items))
		end,
	}
end

codecs.CFrame = {
	pack = function(value)
		return { value:GetComponents() }
	end,
	unpack = function(numbers)
		return datatypes.CFrame.new(table.unpack(numbers))
	end,
}

codecs.EnumItem = {
	pack = function(item)
		return { tostring(item.EnumType), item.Value }
	end,
	unpack = function(payload)
		return enums.fromStored(payload[1], payload[2])
	end,
}

codecs.buffer = { pack = buffer.tostring, unpack = buffer.fromstring }

-- As remotes and bindables do: a table with a first item is a list, and any other keeps its keys as strings.
local function copyTable(source: any, convert: (any) -> any, parents: { any }): any
	if table.find(parents, source) then
		error("tables cannot be cyclic", 0)
	end
	table.insert(parents, source)
	local copy, isList = {}, rawlen(source) > 0
	for key, item in next, source do
		if not isList or type(key) == "number" then
			copy[if isList then key else tostring(key)] = convert(item)
		end
	end
	table.remove(parents)
	return copy
end

function values.copy(root: any): any
	local parents = {}
	local function convert(value: any): any
		return if kinds.typeof(value) == "table" then copyTable(value, convert, parents) else value
	end
	return convert(root)
end

function values.pack(value: any, links: Links?): any
	local name = kinds.typeof(value)
	if name == "string" or name == "number" or name == "boolean" then
		return value
	elseif codecs[name] then
		return { name, codecs[name].pack(value) }
	elseif name == "Instance" then
		return { name, links and links.idOf(value) or 0 }
	elseif name == "Content" then
		return { name, values.pack(value.Object or value.Uri or "", links) }
	elseif name == "table" then
		local entries = {}
		for key, item in value do
			table.insert(entries, { key, values.pack(item, links) })
		end
		return { name, entries }
	end
	return { "nil" }
end

function values.unpack(packed: any, links: Links?): any
	if type(packed) ~= "table" then
		return packed
	end
	local name, payload = packed[1], packed[2]
	if codecs[name] then
		return codecs[name].unpack(payload)
	elseif name == "Instance" then
		return links and links.objectOf(payload)
	elseif name == "Content" then
		local source = values.unpack(payload, links) or ""
		return if type(source) == "string"
			then datatypes.Content.fromUri(source)
			else datatypes.Content.fromObject(source)
	elseif name == "table" then
		local result = {}
		for _, entry in payload do
			result[entry[1]] = values.unpack(entry[2], links)
		end
		return result
	end
	return nil
end

function values.packAll(tuple: any, links: Links?): { any }
	local list = host.list(table.unpack(tuple, 1, tuple.n))
	for index = 1, list[0] do
		list[index] = values.pack(values.copy(list[index]), links)
	end
	return list
end

function values.unpackAll(list: { any }, links: Links?): any
	local results = { n = #list }
	for index, packed in list do
		results[index] = values.unpack(packed, links)
	end
	return results
end

return values
