-- The Output window, and how errors reach it.
local gaps = require("gaps")
local Enum = require("datatypes/enums").Enum

local host = require("host")
local place = require("model/place")
local scheduler = require("scheduler")
local session = require("session")
local signals = require("signal")
local tree = require("model/tree")

local HISTORY_LENGTH = 512
local history: { any } = {}
local output = { history = history, errorListeners = {} :: { (thread, string) -> () } }

local function remember(level: string, message: string)
	table.insert(
		history,
		{ message = message, messageType = Enum.MessageType[`Message{level}`], timestamp = os.time() }
	)
	if #history > HISTORY_LENGTH then
		table.remove(history, 1)
	end
end
local function announce(level: string, message: string)
	local signal = tree.signal(place.service("LogService"), "MessageOut")
	signal.alwaysDeferred = true
	signals.fire(signal, message, Enum.MessageType[`Message{level}`], {})
end

function host.on.othersOutput(level: string, message: string)
	if session.role == "client" and session.quirks.clientHistoryMirrorsServer then
		remember(level, message)
	end
	if place.dataModel and session.quirks.liveLinesMirrored then
		announce(level, message)
	end
end

function output.write(level: "Output" | "Info" | "Warning" | "Error", message: string)
	host.call("output", level, message)
	remember(level, message)
	announce(level, message)
end

function output.printer(level: any): (...any) -> ()
	return function(...)
		local parts = table.pack(...)
		for index = 1, parts.n do
			parts[index] = tostring(parts[index])
		end
		output.write(level, table.concat(parts, " "))
	end
end

-- The engine's own functions are native in Studio, so they leave no frame.
function output.traceback(...: any): string
	local args = table.pack(...)
	if type(args[1]) ~= "thread" then
		args = table.pack(args[1], (args[2] or 1) + 1)
	end
	return (string.gsub(debug.traceback(table.unpack(args, 1, args.n)), "%[engine%] [%w/-]+:%d+[^:\n]*\n", ""))
end

function output.describe(problem: any): string
	local metatable = getmetatable(problem)
	if
		type(problem) == "string"
		or type(problem) == "number"
		or type(metatable) == "table" and metatable.__tostring
	then
		return select(2, pcall(tostring, problem))
	end
	return "Error occurred, no output from Luau"
end

local function framesOf(thread: thread): { { source: string, place: string } }
	local frames = {}
	for line in string.gmatch(output.traceback(thread), "[^\n]+") do
		local source, number, rest = string.match(line, "^(.*):(%d+)(.*)$")
		if source then
			table.insert(frames, { source = source, place = if rest == "" then number else `{number} -{rest}` })
		end
	end
	return frames
end

function output.writeStack(thread: thread)
	output.write("Info", "Stack Begin")
	for _, frame in framesOf(thread) do
		output.write("Info", `Script '{frame.source}', Line {frame.place}`)
	end
	output.write("Info", "Stack End")
end

function scheduler.onError(problem: any, thread: thread, context: scheduler.Context)
	local message, trace = output.describe(problem), ""
	for _, frame in framesOf(thread) do
		trace ..= `{frame.source}, line {frame.place}\n`
	end
	gaps.noteError(thread, message)
	-- A timeout ends with the threads that were running. The next one has its own time.
	if scheduler.context() == scheduler.ENGINE and string.find(message, "^Script timeout") then
		host.noteResumption()
	end
	for _, listener in output.errorListeners do
		listener(thread, message)
	end
	local function fireError()
		if not string.find(message, "^Script timeout") then
			tree.fire(place.service("ScriptContext"), "Error", message, trace, context.script)
		end
	end
	if session.quirks.errorEventFirst then
		fireError()
	end
	output.write("Error", message)
	output.writeStack(thread)
	if not session.quirks.errorEventFirst then
		fireError()
	end
end

return output
