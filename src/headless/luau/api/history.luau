-- ChangeHistoryService. It follows the edit DataModel only.
local changes = require("model/changes")
local classes = require("model/classes")
local host = require("host")
local output = require("output")
local place = require("model/place")
local scheduler = require("scheduler")
local session = require("session")
local tree = require("model/tree")

type Change = { kind: string, node: tree.Node, key: any, old: any, new: any }
type Waypoint = { name: string, changes: { Change }, weight: number }
type Recording = { id: string, name: string, displayName: string?, owner: string }

local done: { Waypoint } = {}
local undone: { Waypoint } = {}
local pending: { Change } = {}
local recording: Recording? = nil
local isEnabled, isReplaying = session.role == "edit", false
local History = {}

local function isRecorded(kind: string, node: tree.Node, key: any, old: any): boolean
	if kind == "parent" then
		return not node.isImplicit and (place.isContent(node) or place.isContent(old) or old == place.game)
	elseif
		kind == "property" and (node.class.isA.Camera or key == "Source" and not session.quirks.historyCoversSource)
	then
		return false
	end
	return place.isContent(node)
end

local function watch()
	changes.observe(function(kind, node, key, old, new)
		if isEnabled and not isReplaying and isRecorded(kind, node, key, old) then
			table.insert(pending, { kind = kind, node = node, key = key, old = old, new = new })
		end
	end)
end

local function replay(list: { Change }, side: "old" | "new")
	isReplaying = true
	for index = 1, #list do
		local change = list[if side == "old" then #list + 1 - index else index]
		-- A destroyed instance stays gone.
		local ok, problem = pcall(changes.apply[change.kind], change.node, change.key, change[side])
		if not ok then
			output.write("Warning", problem)
		end
	end
	isReplaying = false
end

-- History keeps removed instances in memory, so its oldest steps go when it holds this many instances and changes.
local MOST_WEIGHT = 250_000
local FEWEST_WAYPOINTS, MOST_WAYPOINTS = 10, 500
local function weightOf(list: { Change }): number
	local weight = #list
	for _, change in list do
		if change.kind == "parent" and change.node.first and not (change.old and change.new) then
			weight += #tree.descendants(change.node)
		end
	end
	return weight
end

local function forgetOldest()
	local total = 0
	for _, waypoint in done do
		total += waypoint.weight
	end
	while total > MOST_WEIGHT and #done > FEWEST_WAYPOINTS or #done > MOST_WAYPOINTS do
		total -= (table.remove(done, 1) :: Waypoint).weight
	end
end

local function commit(name: string)
	if #pending > 0 or session.quirks.emptyRecordingLeavesWaypoint then
		table.insert(done, { name = name, changes = pending, weight = weightOf(pending) })
		pending, undone = {}, {}
		forgetOldest()
	end
end

local function ownRecording(): Recording?
	return if recording and recording.owner == scheduler.context().realm.name then recording else nil
end

function History.TryBeginRecording(service: tree.Node, name: string, displayName: string?): string?
	local testMode = require("play/tests").mode()
	if not isEnabled or recording or testMode == "play" or testMode == "run" then
		return nil
	elseif not session.quirks.recordingTakesEarlierEdits then
		pending = {}
	end
	local id = host.call("uuid")
	recording = { id = id, name = name, displayName = displayName, owner = scheduler.context().realm.name }
	tree.fire(service, "OnRecordingStarted", name, displayName)
	return id
end

function History.FinishRecording(service: tree.Node, id: string, operation: any, options: any)
	if not isEnabled or isReplaying then
		return
	end
	local finished = ownRecording() or error("FinishRecording: no recording is in progress", 0)
	if operation.Name ~= "Cancel" and id ~= finished.id then
		error("FinishRecording: the identifier does not match the recording in progress", 0)
	end
	recording = nil
	if operation.Name == "Cancel" then
		replay(pending, "old")
	elseif operation.Name == "Append" and #done > 0 then
		table.move(pending, 1, #pending, #done[#done].changes + 1, done[#done].changes)
	else
		commit(finished.name)
	end
	pending = {}
	tree.fire(service, "OnRecordingFinished", finished.name, finished.displayName, finished.id, operation, options)
end

function History.IsRecordingInProgress(_, id: string?): boolean
	local own = ownRecording()
	return own ~= nil and (id == nil or id == own.id)
end

function History.SetWaypoint(_, name: string)
	if isEnabled and not recording then
		commit(name)
	end
end

function History.ResetWaypoints()
	done, undone, pending = {}, {}, {}
end

function History.SetEnabled(_, enabled: boolean)
	isEnabled = enabled and session.role == "edit"
	if not enabled then
		History.ResetWaypoints()
	end
end

for _, verb in { "Undo", "Redo" } do
	local function stacks(): ({ Waypoint }, { Waypoint })
		return if verb == "Undo" then done else undone, if verb == "Undo" then undone else done
	end

	History[`GetCan{verb}`] = function(): (boolean, ...string)
		local from = stacks()
		if #from == 0 then
			return false
		end
		return true, from[#from].name
	end

	History[verb] = function(service: tree.Node)
		local from, to = stacks()
		if isReplaying or #from == 0 then
			error(`{verb}: there is nothing to {string.lower(verb)}`, 0)
		end
		local waypoint = table.remove(from) :: Waypoint
		table.insert(to, waypoint)
		replay(waypoint.changes, if verb == "Undo" then "old" else "new")
		tree.fire(service, `On{verb}`, waypoint.name)
	end
end

classes.define("ChangeHistoryService", History)

return { watch = watch }
