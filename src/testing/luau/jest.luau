-- Runs one Jest project with the place's own Jest.
local STATUSES = { passed = "passed", failed = "failed" }

local function escaped(text: string): string
	return (string.gsub(text, "[%^%$%(%)%.%[%]%*%+%?\\|{}]", "\\%0"))
end

-- As Jest names a file in its results.
local function pathOf(module: Instance, project: Instance): string
	return if module == project then module.Name else `{pathOf(module.Parent :: Instance, project)}/{module.Name}`
end

return function(run: any, framework: ModuleScript, project: Instance, specs: { ModuleScript })
	local byPath, namesSpec = {}, false
	for _, spec in specs do
		byPath[pathOf(spec, project)] = spec
		namesSpec = namesSpec or run.selects(spec, "")
	end
	run.progress(`Jest in {project:GetFullName()}`)
	local options = {
		ci = true,
		passWithNoTests = true,
		testTimeout = run.seconds * 1000,
		testNamePattern = if namesSpec then nil else escaped(run.filter),
	}
	local running
	task.defer(function()
		running = table.pack(pcall(function()
			return run.require(framework).runCLI(project, options, { project }):await()
		end))
	end)
	while not running do
		task.wait()
		-- Jest runs a test on its own thread, which Roblox ends together with one that never pauses.
		local timeout = run.takeTimeout()
		if timeout then
			error(timeout, 0)
		end
	end
	local ok, outcome = running[1] and running[2], running[running.n]
	if not ok then
		error(tostring(outcome), 0)
	end
	for _, file in outcome.results.testResults do
		local path = file.testFilePath
		local spec = if typeof(path) == "Instance" then path else byPath[path] or byPath[string.sub(path, 2)]
		local hasFailure = false
		-- Jest runs its whole project, which can reach beyond the root.
		if not spec and run.root ~= game and run.root:IsDescendantOf(project) then
			continue
		end
		for _, test in file.testResults do
			hasFailure = hasFailure or test.status == "failed"
			if run.selects(spec or project, test.fullName) then
				local message = table.concat(test.failureMessages or {}, "\n")
				local seconds = (test.duration or 0) / 1000
				run.add(spec or project, test.fullName, STATUSES[test.status] or "skipped", message, seconds)
			end
		end
		if file.testExecError or file.failureMessage and file.failureMessage ~= "" and not hasFailure then
			run.add(spec or project, "(loading)", "failed", file.failureMessage or tostring(file.testExecError))
		end
	end
end
