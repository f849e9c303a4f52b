-- `game` and its services.

local scheduler = require("scheduler")
local session = require("session")

local tree = require("model/tree")

type Node = tree.Node

local USUAL_SERVICES = {
	"Workspace",
	"Players",
	"Lighting",
	"MaterialService",
	"ReplicatedFirst",
	"ReplicatedStorage",
	"ServerScriptService",
	"ServerStorage",
	"StarterGui",
	"StarterPack",
	"StarterPlayer",
	"SoundService",
	"CoreGui",
	"RunService",
	"LogService",
	"HttpService",
	"ScriptContext",
	"Selection",
	"ChangeHistoryService",
	"CollectionService",
}
-- Scripts name these without GetService, as in `game.Debris`, although a file built by Rojo lacks them.
-- stylua: ignore
local ALWAYS_REACHABLE = {
	"AnalyticsService", "AssetService", "BadgeService", "Chat", "ContentProvider", "ContextActionService", "Debris",
	"GamePassService", "GuiService", "HapticService", "InsertService", "JointsService", "LocalizationService",
	"MarketplaceService", "PhysicsService", "PolicyService", "ProximityPromptService", "Stats", "TestService",
	"TextChatService", "TextService", "TweenService", "UserInputService", "VRService",
}
local FIXED_CHILDREN = {
	Workspace = { "Terrain" },
	StarterPlayer = { "StarterPlayerScripts", "StarterCharacterScripts" },
}
-- Studio's own interface lives in these. They are neither saved, undone nor copied into a playtest.
local STUDIO_ONLY = { CoreGui = true, PluginGuiService = true, PluginDebugService = true, CorePackages = true }

local game = tree.create("DataModel", session.name)
game.inGame, game.isLocked = true, true

local services: { [string]: Node } = {}
local place = { dataModel = game }

local started: number? = nil

function place.secondsRunning(): number
	return if session.role == "edit" or not started then 0 else scheduler.now() - started
end

function place.ensureChild(parent: Node, className: string): Node
	-- Scripts ask for the camera in every frame, and Workspace may have thousands of children before it.
	local known = parent.ensured or {}
	local node = known[className]
	if node and node.parent == parent then
		return node
	end
	node = tree.childOfClass(parent, className)
	if not node then
		node = tree.create(className)
		node.isImplicit = true
		tree.move(node, parent)
	end
	parent.ensured, known[className] = known, node
	return node
end

function place.service(className: string): Node
	if not services[className] then
		services[className] = place.ensureChild(game, className)
		services[className].isLocked = true
	end
	return services[className]
end

function place.isContent(node: Node?): boolean
	local service = tree.serviceOf(node)
	return service ~= nil and not STUDIO_ONLY[service.class.name]
end

-- Puts loaded services in `game`, and adds what Studio adds to any place that lacks it.
function place.open(roots: { Node })
	started = scheduler.now()
	for _, root in roots do
		tree.move(root, game)
		root.isLocked = root.class.service
	end
	for _, className in USUAL_SERVICES do
		for _, childClass in FIXED_CHILDREN[className] or {} do
			place.ensureChild(place.service(className), childClass).isLocked = true
		end
		place.service(className)
	end
	place.ensureChild(place.service("Workspace"), "Camera")
end

-- These are made on first use, so that they do not clutter a place that never names them.
function game.missingChild(name: string): Node?
	if name == "Teleport Service" then
		return place.service("TeleportService")
	end
	return if table.find(ALWAYS_REACHABLE, name) then place.service(name) else nil
end

return place
