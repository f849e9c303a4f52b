-- Runs specs with the place's own TestEZ, whose planner and runner decide what runs and what passes.
local function pathOf(module: Instance): { string }
	local path = {}
	local each = if module.Name == "init.spec" then module.Parent else module
	while each and each ~= game do
		table.insert(path, (string.gsub(each.Name, "%.spec$", "")))
		each = each.Parent
	end
	return path
end

local function sortingKey(path: { string }): string
	local key = ""
	for _, name in path do
		key = if key == "" then name else `{name} {key}`
	end
	return string.lower(key)
end

return function(run: any, framework: ModuleScript, specs: { ModuleScript })
	local TestEZ = run.require(framework)
	local Types, Statuses = TestEZ.TestEnum.NodeType, TestEZ.TestEnum.TestStatus
	local modules, specOf = {}, {}
	for _, spec in specs do
		local ok, method = pcall(run.limited, run.require, spec)
		if ok and type(method) == "function" then
			-- A `describe` can hang too. TestEZ gives its words to the function that it calls, so they are passed on.
			local limited, setfenv, getfenv = run.limited, setfenv, getfenv
			local function planned()
				limited(setfenv(method, getfenv(planned)))
			end
			local path = pathOf(spec)
			specOf[setfenv(planned, getfenv(method))] = spec
			table.insert(modules, { method = planned, path = path, pathStringForSorting = sortingKey(path) })
		elseif not ok or run.selects(spec, "") then
			run.add(spec, "(loading)", "failed", if ok then "A TestEZ spec must return a function." else method)
		end
	end
	local plan = TestEZ.TestPlanner.createPlan(modules)

	local facts, total, begun = {}, 0, 0
	local function limit(node: any, name: string)
		local callback, limited, clock = node.callback, run.limited, os.clock
		node.callback = setfenv(function(context)
			if node.type == Types.It then
				begun += 1
				run.progress(`{begun}/{total} {name}`)
			end
			local started = clock()
			limited(callback, context)
			facts[node].seconds = clock() - started
		end, getfenv(callback))
	end
	-- Drops what the filter leaves out, and returns whether anything is left to run or to report.
	local function prepare(node: any, spec: ModuleScript?, name: string): boolean
		if specOf[node.callback] then
			spec, name = specOf[node.callback], ""
		end
		facts[node] = { spec = spec, name = name }
		if node.type and node.type ~= Types.Describe then
			if node.type == Types.It and not run.selects(spec, name) then
				return false
			elseif type(node.callback) == "function" then
				total += if node.type == Types.It and node.modifier ~= TestEZ.TestEnum.NodeModifier.Skip then 1 else 0
				limit(node, name)
			end
			return true
		end
		local kept, matters = {}, node.loadError ~= nil
		for _, child in node.children do
			if prepare(child, spec, if name == "" then child.phrase else `{name} {child.phrase}`) then
				table.insert(kept, child)
				matters = matters or child.type == Types.It or child.type == Types.Describe
			end
		end
		node.children = kept
		return matters
	end
	prepare(plan, nil, "")

	local function report(result: any, parent: any)
		-- TestEZ makes up a test for a beforeAll or afterAll that fails.
		local node = result.planNode
		local fact = facts[node] or { spec = parent.spec, name = string.match(`{parent.name} {node.phrase}`, "%S.*") }
		if node.loadError then
			run.add(fact.spec, if fact.name == "" then "(loading)" else fact.name, "failed", node.loadError)
		elseif node.type == Types.It then
			local status = ({ [Statuses.Success] = "passed", [Statuses.Skipped] = "skipped" })[result.status]
			run.add(fact.spec, fact.name, status or "failed", table.concat(result.errors, "\n"), fact.seconds)
		end
		for _, child in result.children do
			report(child, fact)
		end
	end
	for _, result in TestEZ.TestRunner.runPlan(plan).children do
		report(result, facts[plan])
	end
end
