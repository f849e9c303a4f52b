-- Gives each piece of a suite a thread and a time limit of its own, so that one which hangs can be left behind.
-- Deferring needs no frame, but Roblox limits how many deferrals may follow from each other.
local CALLS_PER_FRAME = 10

return function(seconds: number)
	local limits, calls = {}, 0
	-- By a test's thread: the framework's thread, which waits for it.
	limits.callers = setmetatable({}, { __mode = "k" })

	-- Roblox ends a thread that never pauses where it stands, and says so only in the Output.
	local timeout: string? = nil
	local listening = game:GetService("LogService").MessageOut:Connect(function(text: string)
		local script, line = string.match(text, "^Script '(.*)', Line (%d+)")
		if string.find(text, "^Script timeout") then
			timeout = timeout or text
		elseif timeout and script then
			timeout ..= `\n{script}:{line}`
		end
	end)

	function limits.takeTimeout(): string?
		local taken = timeout
		timeout = nil
		return taken
	end

	function limits.call(work: any, argument: any): any
		local waiting, results, hasEnded = coroutine.running(), nil, false
		local thread = coroutine.create(function()
			results = table.pack(xpcall(work, function(problem)
				return debug.traceback(tostring(problem), 2)
			end, argument))
			-- After a failure this thread may have no time left to lend.
			if results[1] then
				task.spawn(waiting)
			else
				task.delay(0, waiting)
			end
			hasEnded = true
		end)
		local alarm = task.delay(seconds, function()
			if not hasEnded then
				local problem = limits.takeTimeout() or `It had not ended after {seconds} s.\n{debug.traceback(thread)}`
				results = { false, string.format("%s\n%s:%d", problem, debug.info(work, "sl")) }
				pcall(task.cancel, thread)
				task.spawn(waiting)
			end
		end)
		limits.callers[thread] = waiting
		calls += 1
		if calls % CALLS_PER_FRAME == 0 then
			task.delay(0, thread)
		else
			task.defer(thread)
		end
		coroutine.yield()
		pcall(task.cancel, alarm)
		return if results[1] then results[2] else error(results[2], 0)
	end

	function limits.stop()
		listening:Disconnect()
	end

	return limits
end
