-- The script given to `--run`, which has ended only when the threads that it started have.
local gaps = require("gaps")
local environment = require("environment")
local output = require("output")
local scheduler = require("scheduler")

local SILENT_SECONDS = 5

-- A thread that paused itself, as a generator does, may never go on. One that paused in the engine waits for something.
local function isWaiting(thread: thread): boolean
	return coroutine.status(thread) == "suspended"
		and (string.find(debug.info(thread, 1, "s") or "", "^%[engine%]") ~= nil or scheduler.hasTimer(thread))
end

local function firstWaiting(threads: { [thread]: boolean }): thread?
	for thread in threads do
		if isWaiting(thread) then
			return thread
		end
	end
	return nil
end

-- Returns whether the script's own thread succeeded. With `waitsForAll`, the work of modules is waited for too.
return function(realm: scheduler.Realm, name: string, source: string, waitsForAll: boolean?): boolean
	local context, chunk, problem = environment.prepare(realm, name, source)
	if not chunk then
		output.write("Error", problem)
		return false
	end
	local threads: { [thread]: boolean } = setmetatable({}, { __mode = "k" }) :: any
	function realm.onThread(thread: thread, body: any)
		threads[thread] = waitsForAll
			or type(body) == "function" and debug.info(body, "s") == name
			or gaps.callingScript() == name
			or nil
	end
	local _, ok = scheduler.callAs(context, xpcall, chunk, function(thrown)
		scheduler.onError(thrown, coroutine.running(), context)
	end)
	local noticeTime = os.clock() + SILENT_SECONDS
	while ok do
		-- Deferred threads and handlers get their turn first.
		scheduler.task.wait()
		local thread = firstWaiting(threads)
		if not thread and not (waitsForAll and scheduler.needsFrames()) then
			break
		elseif os.clock() > noticeTime then
			noticeTime = math.huge
			local waiter = if thread
				then `a thread that it started is still waiting.\n{output.traceback(thread)}`
				else "a tween or a handler of frames is still running."
			output.write("Warning", `{name} has returned, but {waiter}`)
		end
	end
	return ok
end
