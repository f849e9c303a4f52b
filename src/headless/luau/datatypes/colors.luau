local host = require("host")
local kinds = require("datatypes/kinds")

local float, number = kinds.float, kinds.number
local Color3, methods = {}, {}

local function field(name: string): (any) -> any
	return function(value)
		return value[name]
	end
end

local newColor = kinds.define("Color3", {
	isValue = true,
	methods = methods,
	getters = { r = field("R"), g = field("G"), b = field("B") },
	text = function(color: any): string
		return kinds.join("%g", color.R, color.G, color.B)
	end,
})

function Color3.new(red: number?, green: number?, blue: number?): any
	return newColor({ R = float(red), G = float(green), B = float(blue) })
end

function Color3.fromRGB(red: number?, green: number?, blue: number?): any
	return Color3.new(number(red) / 255, number(green) / 255, number(blue) / 255)
end

function Color3.fromHSV(hue: number, saturation: number, value: number): any
	local function channel(offset: number): number
		local position = (offset + hue * 6) % 6
		return value * (1 - saturation * math.clamp(math.min(position, 4 - position), 0, 1))
	end
	return Color3.new(channel(5), channel(3), channel(1))
end

function Color3.fromHex(hex: string): any
	local digits = string.match(kinds.expect(hex, "string"), "^#?(%x+)$") or ""
	if #digits == 3 then
		digits = string.gsub(digits, ".", "%0%0")
	elseif #digits ~= 6 then
		error("Unable to convert characters to hex value", 2)
	end
	local value = tonumber(digits, 16) :: number
	return Color3.fromRGB(value // 65536, value // 256 % 256, value % 256)
end

local function toByte(channel: number): number
	return if channel > 0 then math.round(math.min(channel, 1) * 255) else 0
end

function methods.ToHex(color: any): string
	return string.format("%02x%02x%02x", toByte(color.R), toByte(color.G), toByte(color.B))
end

function methods.ToHSV(color: any): (number, number, number)
	local red, green, blue = color.R, color.G, color.B
	local value = math.max(red, green, blue)
	local spread = value - math.min(red, green, blue)
	if spread == 0 then
		return 0, 0, value
	end
	local sector = if value == red
		then (green - blue) / spread
		elseif value == green then 2 + (blue - red) / spread
		else 4 + (red - green) / spread
	-- Roblox's reference gives pure red the hue 1, not 0.
	return if sector == 0 then 1 else float(sector / 6 % 1), float(spread / value), value
end

function methods.Lerp(from: any, to: any, alpha: number): any
	return Color3.new(math.lerp(from.R, to.R, alpha), math.lerp(from.G, to.G, alpha), math.lerp(from.B, to.B, alpha))
end
methods.lerp, Color3.toHSV = methods.Lerp, methods.ToHSV

local DEFAULT_BRICK_COLOR = 194
local BrickColor = {}
local newBrickColor = kinds.define("BrickColor", { text = field("Name") })
local all, byKey, palette = {}, {}, {}

for index, entry in host.call("brickColors") do
	local color = Color3.fromRGB(table.unpack(entry.rgb))
	local fields = { Number = entry.number, Name = entry.name, Color = color, r = color.R, g = color.G, b = color.B }
	all[index] = newBrickColor(fields)
	byKey[entry.number], byKey[entry.name] = all[index], byKey[entry.name] or all[index]
	if entry.palette then
		palette[entry.palette] = all[index]
	end
end

function BrickColor.new(first: any, green: number?, blue: number?): any
	if green == nil and kinds.typeof(first) ~= "Color3" then
		return byKey[first] or byKey[DEFAULT_BRICK_COLOR]
	end
	local color = if green then Color3.new(first, green, blue) else first
	local nearest, least = byKey[DEFAULT_BRICK_COLOR], math.huge
	for _, candidate in all do
		local distance = math.abs(candidate.r - color.R)
			+ math.abs(candidate.g - color.G)
			+ math.abs(candidate.b - color.B)
		if distance < least then
			nearest, least = candidate, distance
		end
	end
	return nearest
end

function BrickColor.palette(index: number): any
	return palette[index] or error("palette index out of bounds", 2)
end

function BrickColor.random(): any
	return palette[math.random(0, #palette)]
end
BrickColor.Random = BrickColor.random

for name, key in { White = 1, Gray = 194, DarkGray = 199, Black = 26, Red = 21, Yellow = 24, Green = 28, Blue = 23 } do
	BrickColor[name] = function(): any
		return byKey[key]
	end
end

return { Color3 = Color3, BrickColor = BrickColor }
