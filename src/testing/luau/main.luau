-- Finds and runs a place's suites, and returns what happened as JSON. ../suites.ts describes both ends.
local HttpService = game:GetService("HttpService")
local MOST_ERRORS = 25

return function(parts: { [string]: () -> any }, settingsJson: string): string
	local settings = HttpService:JSONDecode(settingsJson)
	local discovery = parts.discovery()
	local root: Instance? = game
	for _, name in settings.root do
		root = root and root:FindFirstChild(name)
	end
	if not root then
		return '{"missing":"root"}'
	end

	local loader = if settings.loadsAfresh then parts.loader() else { require = require, copied = {} }
	local scripts = discovery.scriptsUnder(game)
	local specs, others = discovery.specsUnder(root)
	local testEz, jest =
		discovery.framework(scripts, discovery.isTestEz), discovery.framework(scripts, discovery.isJest)
	local function isOwn(script: Instance): boolean
		local isInTestEz = testEz ~= nil and (script == testEz or script:IsDescendantOf(testEz))
		return not discovery.isInPackage(script, root) and (not isInTestEz or script.Name:find("%.spec$") ~= nil)
	end
	if settings.coverage then
		local own = {}
		for _, module in others do
			if isOwn(module) then
				table.insert(own, module)
			end
		end
		loader.countLines(own)
	end
	local byName = table.clone(loader.copied)
	for _, script in scripts do
		byName[script:GetFullName()] = script
	end
	local locate, asUtf8 = parts.locating()(byName, isOwn)

	local report: any = { tests = {}, errors = {} }
	local filter = settings.filter or ""
	local run = { root = root, filter = filter, seconds = settings.seconds, require = loader.require }
	local limits = parts.limits()(settings.seconds)
	run.limited, run.takeTimeout, loader.callers = limits.call, limits.takeTimeout, limits.callers
	function run.selects(spec: Instance, name: string): boolean
		return string.find(string.lower(`{spec:GetFullName()} {name}`), string.lower(filter), 1, true) ~= nil
	end
	function run.progress(text: string)
		if settings.progressMark then
			print(settings.progressMark .. text)
		end
	end
	function run.add(spec: Instance, name: string, status: string, text: any?, seconds: number?)
		local test: any = { suite = discovery.namesOf(spec), name = asUtf8(name), status = status, seconds = seconds }
		if status == "failed" then
			local message, script, line = locate(tostring(text))
			test.message, test.script, test.line = message, script and discovery.namesOf(script), line
		end
		table.insert(report.tests, test)
	end
	local function attempt(suite: Instance, work: any, ...: any)
		local ok, problem = pcall(work, run, ...)
		if not ok then
			run.add(suite, "(loading)", "failed", problem)
		end
	end

	-- An error in a thread that a test started reaches no framework.
	local listening = game:GetService("ScriptContext").Error:Connect(function(text: string, trace: string?)
		local message, script, line = locate(`{text}\n{string.gsub(trace or "", "Script '(.-)', Line (%d+)", "%1:%2")}`)
		if script and #report.errors < MOST_ERRORS and not string.find(text, "^Script timeout") then
			table.insert(report.errors, { message = message, script = discovery.namesOf(script), line = line })
		end
	end)
	local testEzSpecs, jestProjects, jestSpecs = {}, {}, {}
	for position, spec in specs do
		if settings.share and (position - 1) % settings.share.of ~= settings.share.index then
			continue
		elseif not (if spec.isJest then jest else testEz) then
			report.missing = if spec.isJest then "Jest" else "TestEZ"
		elseif not spec.isJest then
			table.insert(testEzSpecs, spec.module)
		elseif not spec.project then
			run.add(spec.module, "(loading)", "failed", "Jest needs a ModuleScript named jest.config around its specs.")
		elseif jestSpecs[spec.project] then
			table.insert(jestSpecs[spec.project], spec.module)
		else
			table.insert(jestProjects, spec.project)
			jestSpecs[spec.project] = { spec.module }
		end
	end
	if #testEzSpecs > 0 then
		attempt(testEz, parts.testez(), testEz, testEzSpecs)
	end
	for _, project in jestProjects do
		attempt(project, parts.jest(), jest, project, jestSpecs[project])
	end
	task.wait()
	listening:Disconnect()
	limits.stop()

	if settings.coverage then
		report.coverage = {}
		for module, hits in loader.lineHits() do
			table.insert(report.coverage, { script = discovery.namesOf(module), hits = hits })
		end
	end
	return HttpService:JSONEncode(report)
end
