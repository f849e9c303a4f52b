-- StudioTestService and PluginConnectionService. playtest.ts starts and ends the DataModels.
local Enum = require("datatypes/enums").Enum
local classes = require("model/classes")
local host = require("host")
local place = require("model/place")
local saving = require("model/saving")
local scheduler = require("scheduler")
local session = require("session")
local signals = require("signal")
local store = require("model/store")
local tree = require("model/tree")
local values = require("model/values")

type Node = tree.Node

local MAX_PLAYERS = 8
local role = session.role
local tests = {}

-- "play", "run" or "multiplayer" while a test is running.
function tests.mode(): string?
	return host.call("testMode")
end

local function expectRole(wanted: string, method: string)
	if role ~= wanted then
		error(`{method} can only be called from the {wanted} DataModel`, 0)
	end
end

-- Waits until the test ends.
function tests.run(mode: string, players: number, args: any): any
	local ids = { placeId = store.get(place.game, "PlaceId"), gameId = store.get(place.game, "GameId") }
	return values.unpack(
		scheduler.await("runTest", mode, players, values.pack(values.copy(args)), saving.send().ticket, ids)
	)
end

local function execute(mode: string, players: number, args: any): any
	expectRole("edit", "Starting a test")
	if args == nil then
		error(`Argument {if mode == "multiplayer" then 2 else 1} missing or nil`, 0)
	elseif mode == "multiplayer" and (players < 1 or players > MAX_PLAYERS) then
		error(`numPlayers must be between 1 and {MAX_PLAYERS}`, 0)
	end
	return tests.run(mode, players, args)
end

function host.on.editModeChanged()
	tree.announce(place.service("StudioTestService"), "EditModeActive")
end

classes.define("StudioTestService", {
	EditModeActive = {
		get = function(): boolean
			return role == "edit" and tests.mode() == nil
		end,
	},
	ExecutePlayModeAsync = function(_, args: any): any
		return execute("play", 1, args)
	end,
	ExecuteRunModeAsync = function(_, args: any): any
		return execute("run", 0, args)
	end,
	ExecuteMultiplayerTestAsync = function(_, players: number, args: any): any
		return execute("multiplayer", players, args)
	end,
	GetTestArgs = function(): any
		if role == "client" and session.quirks.noTestArgsOnClients then
			error("GetTestArgs failed", 0)
		end
		return if role == "edit" then nil else values.unpack(host.call("testArgs"))
	end,
	EndTest = function(_, value: any)
		expectRole("server", "EndTest")
		if not session.quirks.endTestIgnored then
			host.call("endTest", values.pack(values.copy(value)))
		end
	end,
	AddPlayers = function(_, count: number)
		expectRole("server", "AddPlayers")
		if session.testMode ~= "multiplayer" then
			error("AddPlayers can only be called in a multiplayer test", 0)
		end
		host.call("addPlayers", count)
	end,
	CanLeaveTest = function(): boolean
		return role == "client" and session.testMode == "multiplayer"
	end,
	LeaveTest = function(service: Node)
		if not service.object:CanLeaveTest() then
			error("This DataModel cannot leave the test", 0)
		end
		host.call("removeClient", session.id)
	end,
})

local TARGET_TYPE = if role == "edit"
	then Enum.PluginConnectionTargetType.Test
	else Enum.PluginConnectionTargetType.Edit
local connections: { Node } = {}

local function connectionTo(peer: number): Node?
	for _, connection in connections do
		if connection.peer == peer then
			return connection
		end
	end
	return nil
end

local function isBound(connection: Node): boolean
	local listener = tree.signal(connection, "message").listeners[1]
	return listener ~= nil and not scheduler.isStopped(listener.context)
end

local function deliver(connection: Node)
	while #connection.inbox > 0 and isBound(connection) do
		tree.fire(connection, "message", table.remove(connection.inbox, 1))
	end
end

function host.on.connected(peer: number, targetId: string)
	local connection = store.create("PluginConnection", nil, { TargetId = targetId })
	connection.peer, connection.inbox = peer, {}
	table.insert(connections, connection)
	tree.fire(place.service("PluginConnectionService"), "Connected", connection.object)
end

function host.on.disconnected(peer: number)
	local connection = connectionTo(peer)
	if connection then
		table.remove(connections, table.find(connections, connection))
		store.set(connection, "Connected", false)
	end
end

function host.on.pluginMessage(peer: number, message: string, isBuffer: boolean)
	local connection = connectionTo(peer)
	if connection then
		table.insert(connection.inbox, if isBuffer then buffer.fromstring(message) else message)
		deliver(connection)
	end
end

classes.define("PluginConnectionService", {
	CanHaveConnectionType = function(_, targetType: any): boolean
		return targetType == TARGET_TYPE
	end,
	GetPluginConnectionsOfType = function(_, targetType: any): { any }
		return if targetType == TARGET_TYPE then tree.objects(connections) else {}
	end,
})

classes.define("PluginConnection", {
	Connected = { initial = true },
	Type = { initial = TARGET_TYPE },
	TargetId = { initial = "" },
	SendMessage = function(connection: Node, message: any)
		if type(message) ~= "string" and type(message) ~= "buffer" then
			error("The message must be a string or a buffer", 0)
		elseif not store.get(connection, "Connected") then
			error("The PluginConnection is not connected", 0)
		end
		host.call("post", connection.peer, "pluginMessage", session.id, message, type(message) == "buffer")
	end,
	BindToMessage = function(connection: Node, callback: any): any
		if isBound(connection) then
			error("A callback is already bound to this PluginConnection", 0)
		end
		local signal = tree.signal(connection, "message")
		signals.release(signal)
		local binding = signals.connect(signal, callback)
		deliver(connection)
		return binding
	end,
})

return tests
