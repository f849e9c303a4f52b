-- Rays, regions, faces, axes and the parameters of physics.
local CFrame = require("datatypes/cframe").CFrame
local enums = require("datatypes/enums")
local host = require("host")
local kinds = require("datatypes/kinds")

local Ray, Region3, Region3int16, PhysicalProperties = {}, {}, {}, {}

local function closestPoint(ray: any, point: vector): vector
	return ray.Origin + ray.Direction * math.max(0, vector.dot(point - ray.Origin, ray.Direction))
end

local newRay = kinds.define("Ray", {
	isValue = true,
	getters = {
		Unit = function(ray: any): any
			return Ray.new(ray.Origin, vector.normalize(ray.Direction))
		end,
	},
	methods = {
		ClosestPoint = closestPoint,
		Distance = function(ray: any, point: vector): number
			return vector.magnitude(point - closestPoint(ray, point))
		end,
	},
	text = function(ray: any): string
		return `\{{ray.Origin}}, \{{ray.Direction}}`
	end,
})

function Ray.new(origin: vector, direction: vector): any
	return newRay({ Origin = kinds.expect(origin, "Vector3"), Direction = kinds.expect(direction, "Vector3") })
end

local newRegion = kinds.define("Region3", {
	isValue = true,
	methods = {
		ExpandToGrid = function(region: any, step: number): any
			local min, max = region.CFrame.Position - region.Size / 2, region.CFrame.Position + region.Size / 2
			return Region3.new(vector.floor(min / step) * step, vector.ceil(max / step) * step)
		end,
	},
	text = function(region: any): string
		return `{region.CFrame}; {region.Size}`
	end,
})

function Region3.new(min: vector, max: vector): any
	return newRegion({ CFrame = CFrame.new((min + max) / 2), Size = max - min })
end

local newRegionInt16 = kinds.define("Region3int16", {
	isValue = true,
	text = function(region: any): string
		return `{region.Min}; {region.Max}`
	end,
})

function Region3int16.new(min: any, max: any): any
	return newRegionInt16({ Min = kinds.expect(min, "Vector3int16"), Max = kinds.expect(max, "Vector3int16") })
end

local FACES, AXES = { "Right", "Top", "Back", "Left", "Bottom", "Front" }, { "X", "Y", "Z" }

local function flagSet(name: string, flags: { string }): any
	local create = kinds.define(name, {
		isValue = true,
		text = function(value: any): string
			local set = {}
			for _, flag in flags do
				if value[flag] then
					table.insert(set, flag)
				end
			end
			return table.concat(set, ", ")
		end,
	})
	local function new(...: any): any
		local chosen, fields = {}, {}
		for _, item in { ... } do
			chosen[kinds.expect(item, "EnumItem").Value % #flags + 1] = true
		end
		for _, names in { FACES, flags } do
			for index, flag in names do
				fields[flag] = chosen[(index - 1) % #flags + 1] == true
			end
		end
		return create(fields)
	end
	return { new = new }
end

local PHYSICAL = { "Density", "Friction", "Elasticity", "FrictionWeight", "ElasticityWeight", "AcousticAbsorption" }
local PHYSICAL_RANGES = { { 0.0001, 100 }, { 0, 2 }, { 0, 1 }, { 0, 100 }, { 0, 100 }, { 0, 1 } }

local newPhysical = kinds.define("PhysicalProperties", {
	isValue = true,
	text = function(value: any): string
		return kinds.join(
			"%.9g",
			value.Density,
			value.Friction,
			value.Elasticity,
			value.FrictionWeight,
			value.ElasticityWeight
		)
	end,
})

function PhysicalProperties.new(...: any): any
	if kinds.typeof((...)) == "EnumItem" then
		return PhysicalProperties.new(table.unpack(host.call("world", "materialPhysics", (...).Name)))
	end
	local args, fields = { ... }, {}
	for index, name in PHYSICAL do
		fields[name] = kinds.float(math.clamp(args[index] or 1, table.unpack(PHYSICAL_RANGES[index])))
	end
	return newPhysical(fields)
end

local PathWaypoint = {}

local newWaypoint = kinds.define("PathWaypoint", {
	isValue = true,
	text = function(waypoint: any): string
		return `{waypoint.Position} {waypoint.Action} {waypoint.Label}`
	end,
})

function PathWaypoint.new(position: vector?, action: any?, label: string?): any
	return newWaypoint({
		Position = kinds.expect(position or vector.zero, "Vector3"),
		Action = kinds.expect(action or enums.Enum.PathWaypointAction.Walk, "EnumItem"),
		Label = kinds.expect(label or "", "string"),
	})
end

local function addToFilter(params: any, added: any)
	for _, instance in if kinds.typeof(added) == "Instance" then { added } else added do
		table.insert(params.FilterDescendantsInstances, instance)
	end
end

local function queryParams(name: string, own: { [string]: any }): any
	local function absent(): nil
		return nil
	end
	local create = kinds.define(name, {
		isMutable = true,
		methods = { AddToFilter = addToFilter },
		getters = { ExcludeInstances = absent, IncludeInstances = absent },
		operators = { __newindex = rawset },
	})
	local function new(): any
		local fields = table.clone(own)
		fields.FilterDescendantsInstances, fields.FilterType = {}, enums.Enum.RaycastFilterType.Exclude
		fields.CollisionGroup, fields.RespectCanCollide, fields.BruteForceAllSlow = "Default", false, false
		return create(fields)
	end
	return { new = new }
end

return {
	PathWaypoint = PathWaypoint,
	Ray = Ray,
	Region3 = Region3,
	Region3int16 = Region3int16,
	Faces = flagSet("Faces", FACES),
	Axes = flagSet("Axes", AXES),
	PhysicalProperties = PhysicalProperties,
	RaycastParams = queryParams("RaycastParams", { IgnoreWater = false }),
	OverlapParams = queryParams("OverlapParams", { MaxParts = 0, Tolerance = 0 }),
}
