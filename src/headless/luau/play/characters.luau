-- A character with no physics: it stays where it is put.
local classes = require("model/classes")
local datatypes = require("datatypes/all")
local kinds = require("datatypes/kinds")
local place = require("model/place")
local rows = require("model/rows")
local session = require("session")
local store = require("model/store")
local tree = require("model/tree")

type Node = tree.Node

local CFrame = datatypes.CFrame
local HIP_TO_GROUND = 3
-- name, size, offset from the root
local BODY = {
	{ "HumanoidRootPart", vector.create(2, 2, 1), vector.zero },
	{ "Head", vector.create(2, 1, 1), vector.create(0, 1.5, 0) },
	{ "Torso", vector.create(2, 2, 1), vector.zero },
	{ "Left Arm", vector.create(1, 2, 1), vector.create(-1.5, 0, 0) },
	{ "Right Arm", vector.create(1, 2, 1), vector.create(1.5, 0, 0) },
	{ "Left Leg", vector.create(1, 2, 1), vector.create(-0.5, -2, 0) },
	{ "Right Leg", vector.create(1, 2, 1), vector.create(0.5, -2, 0) },
}

local characters = {}

function characters.copyChildren(from: Node, to: Node, skip: ((Node) -> boolean)?)
	for _, child in tree.children(from) do
		local copy = not (skip and skip(child)) and rows.clone(child)
		if copy then
			tree.move(copy, to)
		end
	end
end

local function spawnPoint(player: Node): any
	local spawn = store.get(player, "RespawnLocation")
		or place.service("Workspace").object:FindFirstChildWhichIsA("SpawnLocation", true)
	local ground = if spawn then spawn.Position + vector.create(0, spawn.Size.y / 2, 0) else vector.zero
	return CFrame.new(ground + vector.create(0, HIP_TO_GROUND, 0))
end

function characters.build(player: Node): Node
	local starter = place.service("StarterPlayer")
	local custom = tree.child(starter, "StarterCharacter")
	local character = custom and rows.clone(custom)
	if not character then
		character = tree.create("Model")
		for _, part in BODY do
			store.create("Part", part[1], { Size = part[2], CFrame = CFrame.new(part[3]) }, character)
		end
		store.set(character, "PrimaryPart", character.first.object)
		local speed = store.get(starter, "CharacterWalkSpeed")
		store.create("Animator", nil, nil, store.create("Humanoid", nil, { WalkSpeed = speed }, character))
	end
	character.name = player.name
	store.set(character, "Archivable", false)
	character.object:PivotTo(spawnPoint(player))
	characters.copyChildren(place.ensureChild(starter, "StarterCharacterScripts"), character)
	return character
end

local function setOf(names: string): { [string]: boolean }
	local set = {}
	for name in string.gmatch(names, "[^,]+") do
		set[name] = true
	end
	return set
end

local IN_CHARACTER = setOf("Animate,Health,Body Colors,UpperTorso,LowerTorso")
for _, limb in { "UpperArm", "LowerArm", "Hand", "UpperLeg", "LowerLeg", "Foot" } do
	IN_CHARACTER[`Left{limb}`], IN_CHARACTER[`Right{limb}`] = true, true
end
local IN_BODY = setOf("HumanoidDescription,Neck,RootJoint,RootAttachment,face,Running")
local IN_PLAYER_SCRIPTS = setOf("PlayerModule,PlayerScriptsLoader,RbxCharacterSounds")

local function isCharacter(model: Node): boolean
	return place.service("Players").object:GetPlayerFromCharacter(model.object) ~= nil
end

function tree.refuseIfLacking(node: Node, name: any)
	local isLacking = IN_PLAYER_SCRIPTS[name] and node.class.isA.PlayerScripts
		or IN_CHARACTER[name] and node.class.isA.Model and isCharacter(node)
		or IN_BODY[name] and node.parent and node.parent.class.isA.Model and isCharacter(node.parent)
	if isLacking then
		kinds.needsStudio(`Roblox's own {name}`)
	end
end

local HEALTH = "Health_XML"

local function setHealth(humanoid: Node, health: number)
	store.set(humanoid, HEALTH, math.clamp(kinds.float(health), 0, math.max(store.get(humanoid, "MaxHealth"), 0)))
end

classes.define("Humanoid", {
	Health = {
		from = { HEALTH },
		set = setHealth,
		get = function(humanoid: Node): number
			return store.get(humanoid, HEALTH)
		end,
	},
	[HEALTH] = {
		changed = function(humanoid: Node, health: number)
			tree.fire(humanoid, "HealthChanged", health)
			if health <= 0 and humanoid.inGame and session.role ~= "edit" and not humanoid.isDead then
				humanoid.isDead = true
				tree.fire(humanoid, "Died")
			end
		end,
	},
	MaxHealth = {
		changed = function(humanoid: Node)
			setHealth(humanoid, store.get(humanoid, HEALTH))
		end,
	},
	RootPart = {
		get = function(humanoid: Node): any
			local root = humanoid.parent and tree.child(humanoid.parent, "HumanoidRootPart")
			return root and root.object
		end,
	},
	Jump = { initial = false },
	Sit = { initial = false },
	PlatformStand = { initial = false },
	CameraOffset = { initial = vector.zero },
	TakeDamage = function(humanoid: Node, amount: number)
		if not (humanoid.parent and tree.childOfClass(humanoid.parent, "ForceField")) then
			setHealth(humanoid, store.get(humanoid, HEALTH) - amount)
		end
	end,
})

return characters
