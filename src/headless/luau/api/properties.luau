-- Properties that are limited, derived from others, or kept without being saved.
local gaps = require("gaps")
local classes = require("model/classes")
local datatypes = require("datatypes/all")
local kinds = require("datatypes/kinds")
local rows = require("model/rows")
local store = require("model/store")
local tree = require("model/tree")

type Node = tree.Node
type Spec = classes.PropertySpec

local MAX_STRING = 200_000
local get, define = store.get, classes.define

local function same(value: any): any
	return value
end

local function view(source: string, read: ((any) -> any)?, write: ((any) -> any)?): Spec
	return {
		from = { source },
		get = function(node)
			return (read or same)(get(node, source))
		end,
		set = function(node, value)
			store.set(node, source, (write or same)(value))
		end,
	}
end

local function brickColorView(source: string): Spec
	return view(source, datatypes.BrickColor.new, function(brickColor)
		return brickColor.Color
	end)
end

local function clamped(min: number, max: number): Spec
	return {
		adjust = function(_, value)
			return math.clamp(value, min, max)
		end,
	}
end

local function limitedString(name: string): Spec
	return {
		adjust = function(_, text)
			if #text >= MAX_STRING then
				local sizes = `Provided string length ({#text}) is greater than or equal to max length ({MAX_STRING})`
				error(`Unable to assign property {name}. {sizes}`, 0)
			end
			return text
		end,
	}
end

local function negate(value: boolean): boolean
	return not value
end

define("BaseScript", { Enabled = view("Disabled", negate, negate) })
define("Script", { Source = limitedString("Source") })
define("ModuleScript", { Source = limitedString("Source") })
define("StringValue", { Value = limitedString("Value") })

define("BasePart", {
	Size = {
		adjust = function(_, size: vector): vector
			return vector.clamp(size, vector.one * 0.001, vector.one * 2048)
		end,
	},
	Color = {
		adjust = function(_, color: any): any
			return datatypes.Color3.fromHex(color:ToHex())
		end,
	},
	AssemblyLinearVelocity = view("Velocity"),
	AssemblyAngularVelocity = view("RotVelocity"),
})

for _, className in { "BasePart", "Decal", "Beam", "Trail", "ParticleEmitter" } do
	define(className, { LocalTransparencyModifier = { initial = 0 } })
end

-- A weld is saved with the offset between its parts.
function rows.beforeWriting.WeldConstraint(weld: Node)
	local first, second = store.getNode(weld, "Part0"), store.getNode(weld, "Part1")
	if first and second and (weld.edits.CFrame0 or (first.edits or {}).CFrame or (second.edits or {}).CFrame) then
		weld.edits.CFrame0 = get(first, "CFrame"):ToObjectSpace(get(second, "CFrame"))
	end
end

local WELDED_PART = {
	changed = function(weld: Node)
		weld.edits.CFrame0 = get(weld, "CFrame0")
	end,
}

define("WeldConstraint", {
	Part0 = WELDED_PART,
	Part1 = WELDED_PART,
	Enabled = view("State", function(state)
		return bit32.btest(state, 1)
	end, function(enabled)
		return if enabled then 3 else 0
	end),
})

-- A ViewportFrame is saved with its camera's view, in place of the camera.
function rows.beforeWriting.ViewportFrame(frame: Node)
	local camera = store.get(frame, "CurrentCamera")
	if camera then
		frame.edits.CameraCFrame, frame.edits.CameraFieldOfView = camera.CFrame, math.rad(camera.FieldOfView)
	end
end

define("Decal", {
	ColorMapContent = view("TextureContent"),
	ColorMap = view("TextureContent", function(content)
		return content.Uri or ""
	end, datatypes.Content.fromUri),
})
define("Camera", { FieldOfView = clamped(1, 120), CoordinateFrame = view("CFrame") })
define("ViewportFrame", { CurrentCamera = { initial = store.NONE } })
define("Motor6D", { Transform = { initial = datatypes.CFrame.identity } })
define("GuiBase3d", { Color = brickColorView("Color3") })
define("GuiObject", {
	BackgroundColor = brickColorView("BackgroundColor3"),
	BorderColor = brickColorView("BorderColor3"),
})

for _, className in { "TextLabel", "TextButton", "TextBox" } do
	define(className, { TextColor = brickColorView("TextColor3"), TextWrap = view("TextWrapped") })
end

for _, limb in { "Head", "Torso", "LeftArm", "RightArm", "LeftLeg", "RightLeg" } do
	define("BodyColors", { [`{limb}Color`] = brickColorView(`{limb}Color3`) })
end

-- Nothing is heard, and a sound never ends by itself.
for method, isPlaying in { Play = true, Resume = true, Pause = false, Stop = false } do
	define("Sound", {
		[method] = function(sound: Node)
			gaps.approximate(`Sound:{method}`)
			store.set(sound, "Playing", isPlaying)
		end,
	})
end
define("Sound", { IsPlaying = view("Playing") })

local function minutesOf(time: string): number
	local hours, minutes, seconds = string.match(time, "^(%d+):?(%d*):?(%d*)")
	return (tonumber(hours or "") or 0) * 60 + (tonumber(minutes or "") or 0) + (tonumber(seconds or "") or 0) / 60
end

local function timeOf(minutes: number): string
	return os.date("!%H:%M:%S", math.round(minutes * 60) % 86400)
end

define("Lighting", {
	TimeOfDay = {
		adjust = function(_, time: string): string
			return timeOf(minutesOf(time))
		end,
	},
	ClockTime = view("TimeOfDay", function(time)
		return kinds.float(minutesOf(time) / 60)
	end, function(hours)
		return timeOf(hours * 60)
	end),
	GetMinutesAfterMidnight = function(lighting: Node): number
		return minutesOf(get(lighting, "TimeOfDay"))
	end,
	SetMinutesAfterMidnight = function(lighting: Node, minutes: number)
		store.set(lighting, "TimeOfDay", timeOf(minutes))
	end,
})

local function overrideName(service: Node, material: any): string
	local name = `{material.Name}Name`
	return if classes.member(service.class, name) then name else error(`{material} cannot be overridden`, 0)
end

define("MaterialService", {
	GetMaterialVariant = function(service: Node, material: any, name: string): any
		for _, variant in tree.objects(tree.descendants(service), "MaterialVariant") do
			if variant.Name == name and variant.BaseMaterial == material then
				return variant
			end
		end
		return nil
	end,
	GetBaseMaterialOverride = function(service: Node, material: any): string
		return get(service, overrideName(service, material))
	end,
	SetBaseMaterialOverride = function(service: Node, material: any, name: string)
		store.set(service, overrideName(service, material), name)
	end,
})

return nil
