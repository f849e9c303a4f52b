-- Tells the host what the engine refused or only imitated, so that no verdict passes a game that never ran.
local host = require("host")
local kinds = require("datatypes/kinds")
local scheduler = require("scheduler")

export type Refusal = { member: string, script: string?, line: number?, message: string? }
type Wait = { context: scheduler.Context, message: string, script: string?, line: number?, wasWarned: boolean }

local ids: { [string]: number } = {}
local idsByMessage: { [string]: number } = {}
local latest: { [thread]: { id: number, refusal: Refusal } } = setmetatable({}, { __mode = "k" }) :: any
local waits: { [thread]: Wait } = {}
local imitated: { [string]: boolean } = {}

local gaps = {}

function gaps.isEngineSource(source: string?): boolean
	return source == "[C]" or source ~= nil and string.find(source, "^%[engine%]") ~= nil
end

-- The script whose code is running, however deep in the engine it is.
function gaps.callingScript(): (string?, number?)
	local level, source, line = 0, nil, nil
	repeat
		level += 1
		source, line = debug.info(level, "sl")
	until not gaps.isEngineSource(source)
	return source, line
end

local function isGameThread(): boolean
	local name = scheduler.context().realm.name
	return name ~= "plugin" and name ~= "engine"
end

-- From here on, an error in the running thread is put down to this refusal.
function gaps.inherit(refusal: Refusal)
	local thread = scheduler.context().name
	local key = `{refusal.member}\n{refusal.script}\n{refusal.line}\n{thread}`
	ids[key] = ids[key] or host.call("refused", refusal, thread)
	if refusal.message then
		idsByMessage[refusal.message] = ids[key]
		latest[coroutine.running()] = { id = ids[key], refusal = refusal }
	end
end

function gaps.ofThread(thread: thread): Refusal?
	return latest[thread] and latest[thread].refusal
end

-- With no message nothing was thrown, as for an event that will never fire.
function gaps.refuse(member: string, message: string?)
	if isGameThread() then
		local script, line = gaps.callingScript()
		gaps.inherit({ member = member, script = script or scheduler.context().name, line = line, message = message })
	end
end
kinds.onRefusal = gaps.refuse

function gaps.noteError(thread: thread, text: string)
	local id = latest[thread] and latest[thread].id
	-- The error of a refusal can also be passed on, by a bindable or by `coroutine.wrap`.
	for message, itsId in idsByMessage do
		id = id or string.find(text, message, 1, true) and itsId
	end
	if id then
		host.call("consequence", id, text)
	end
end

function gaps.approximate(member: string)
	if not imitated[member] and isGameThread() then
		imitated[member] = true
		host.call("approximated", member)
	end
end

function gaps.reporting(label: () -> string, body: (...any) -> ...any): (...any) -> ...any
	local member = nil
	return function(...)
		member = member or label()
		gaps.approximate(member)
		return body(...)
	end
end

function gaps.beginWait(message: string): Wait
	local script, line = gaps.callingScript()
	local wait = { context = scheduler.context(), message = message, script = script, line = line, wasWarned = false }
	waits[coroutine.running()] = if isGameThread() then wait else nil
	return wait
end

function gaps.endWait()
	waits[coroutine.running()] = nil
end

function host.on.waits(): { any }
	local open = {}
	for thread, wait in waits do
		if coroutine.status(thread) == "suspended" and not scheduler.isStopped(wait.context) then
			table.insert(
				open,
				{ message = wait.message, script = wait.script, line = wait.line, wasWarned = wait.wasWarned }
			)
		end
	end
	return open
end

return gaps
