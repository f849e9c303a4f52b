-- Pivots, bounding boxes and scale.
local CFrame = require("datatypes/all").CFrame
local casts = require("model/casts")
local classes = require("model/classes")
local kinds = require("datatypes/kinds")
local store = require("model/store")
local tree = require("model/tree")

type Node = tree.Node

local get, set = store.get, store.set

local function isPart(node: Node): boolean
	return node.class.isA.BasePart and node.class.name ~= "Terrain"
end

-- The box around a model's parts, along the axes of `rotation`.
local function bounds(model: Node, rotation: any): (any, vector)
	local inverse, min, max = rotation:Inverse(), nil, nil
	for _, node in tree.descendants(model) do
		if isPart(node) then
			local frame, half = inverse * get(node, "CFrame"), get(node, "Size") / 2
			local reach = vector.abs(frame.XVector) * half.x
				+ vector.abs(frame.YVector) * half.y
				+ vector.abs(frame.ZVector) * half.z
			min = vector.min(min or frame.Position, frame.Position - reach)
			max = vector.max(max or frame.Position, frame.Position + reach)
		end
	end
	return rotation * CFrame.new(if min then (min + max) / 2 else vector.zero), if min then max - min else vector.zero
end

local function worldPivot(model: Node): any
	return get(model, "WorldPivotData") or (bounds(model, CFrame.identity))
end

local function getPivot(node: Node): any
	if node.class.isA.BasePart then
		return get(node, "CFrame") * get(node, "PivotOffset")
	elseif not node.class.isA.Model then
		return get(node, "CFrame")
	end
	local primary = store.getNode(node, "PrimaryPart")
	return if primary and tree.isInside(primary, node) then getPivot(primary) else worldPivot(node)
end

local function pivotTo(root: Node, target: any)
	if root.class.isA.Camera then
		return set(root, "CFrame", target)
	end
	local pivot = getPivot(root)
	local inverse, offset = pivot:Inverse(), target.Position - pivot.Position
	local isTranslation = pivot.Rotation == target.Rotation
	for _, node in tree.descendants(root, true) do
		local name = if isPart(node) then "CFrame" elseif node.class.isA.Model then "WorldPivotData" else nil
		local frame = name and get(node, name)
		if frame == pivot or name == "WorldPivotData" and node == root and not frame then
			set(node, name, target)
		elseif frame then
			set(node, name, if isTranslation then frame + offset else target * (inverse * frame))
		end
	end
end

local function boundingBox(model: Node): (any, vector)
	return bounds(model, getPivot(model).Rotation)
end

-- Lengths that scale with a model, by the class that has them.
local SCALED = {
	BasePart = { "Size", "PivotOffset" },
	Attachment = { "CFrame" },
	JointInstance = { "C0", "C1" },
	DataModelMesh = { "Offset" },
	Humanoid = { "HipHeight" },
	PointLight = { "Range" },
	SpotLight = { "Range" },
	SurfaceLight = { "Range" },
	RopeConstraint = { "Length" },
	RodConstraint = { "Length" },
	Beam = { "Width0", "Width1" },
	Sound = { "RollOffMinDistance", "RollOffMaxDistance" },
}

local function scaleTo(model: Node, scale: number)
	if not (scale > 0) then
		error("Scale factor must be greater than zero", 0)
	end
	for _, node in tree.descendants(model) do
		local isA = node.class.isA
		if isA.ParticleEmitter or isA.BodyMover or isA.Constraint and not (isA.RopeConstraint or isA.RodConstraint) then
			kinds.needsStudio(`Scaling a model that holds a {node.class.name}`)
		end
	end
	local ratio, centre = scale / get(model, "Scale"), getPivot(model).Position
	local function scaled(value: any, origin: vector): any
		return if kinds.typeof(value) == "CFrame"
			then value + (value.Position - origin) * (ratio - 1)
			else value * ratio
	end
	for _, node in tree.descendants(model, true) do
		local isA = node.class.isA
		for className, names in SCALED do
			for _, name in if isA[className] and not isA.Terrain then names else {} do
				node.object[name] = scaled(node.object[name], vector.zero)
			end
		end
		if isPart(node) then
			set(node, "CFrame", scaled(get(node, "CFrame"), centre))
		elseif isA.SpecialMesh and get(node, "MeshType").Name == "FileMesh" then
			set(node, "Scale", get(node, "Scale") * ratio)
		elseif isA.Model then
			set(node, "Scale", kinds.float(get(node, "Scale") * ratio))
			set(node, "WorldPivotData", get(node, "WorldPivotData") and scaled(get(node, "WorldPivotData"), centre))
		end
	end
end

local function primaryFrame(model: Node): any
	return get(store.getNode(model, "PrimaryPart") or error("No PrimaryPart has been set", 0), "CFrame")
end

classes.define("PVInstance", { GetPivot = getPivot, PivotTo = pivotTo })

classes.define("Model", {
	WorldPivot = {
		from = { "WorldPivotData" },
		get = worldPivot,
		set = function(model: Node, frame: any)
			set(model, "WorldPivotData", frame)
		end,
	},
	GetBoundingBox = boundingBox,
	ScaleTo = scaleTo,
	GetPrimaryPartCFrame = primaryFrame,
	GetScale = function(model: Node): number
		return get(model, "Scale")
	end,
	GetExtentsSize = function(model: Node): vector
		return (select(2, boundingBox(model)))
	end,
	SetPrimaryPartCFrame = function(model: Node, frame: any)
		pivotTo(model, frame * (primaryFrame(model):Inverse() * getPivot(model)))
	end,
	TranslateBy = function(model: Node, offset: vector)
		pivotTo(model, getPivot(model) + offset)
	end,
})

classes.define("WorldRoot", {
	BulkMoveTo = function(_, parts: { any }, frames: { any })
		for index, part in casts.nodes(parts) do
			part.object.CFrame = frames[index]
		end
	end,
})

return nil
