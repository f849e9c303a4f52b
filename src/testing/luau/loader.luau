-- Loads modules afresh. In edit, `require` keeps a module's first result for as long as the place is open.
local COPIES = "RbxStudioMcpCoverage"
local LONGEST_ASSIGNED_SOURCE = 199_000
-- Roblox counts the lines of scripts, not of `loadstring`. With this first, a copy hands over its code unrun.
local HAND_OVER = `if script.Parent and script.Parent.Name == "{COPIES}" then return debug.info(1, "f") end `

local outer = getfenv()
local shared: { [string]: any } = { _G = {}, shared = {} }
setmetatable(shared, {
	__index = function(_, name)
		local value = if name == "plugin" then nil else outer[name]
		shared[name] = value
		return value
	end,
})

local loader = {
	callers = {} :: { [thread]: thread },
	-- By the name under which each was compiled.
	copied = {} :: { [string]: ModuleScript },
}
local counted: { [ModuleScript]: { copy: ModuleScript, chunk: any, runs: number } } = {}
local loaded: { [ModuleScript]: { thread: thread, results: any? } } = {}

local function resolve(path: string, from: Instance): Instance?
	local steps = string.split(path, "/")
	local parent = from.Parent
	local found = ({ ["@game"] = game, ["@self"] = from, ["."] = parent, [".."] = parent and parent.Parent })[steps[1]]
	for index = 2, #steps do
		found = found and if steps[index] == ".." then found.Parent else found:FindFirstChild(steps[index])
	end
	return found
end

local function compile(module: ModuleScript): (any?, string?)
	local source = string.gsub(module.Source, "^\239\187\191", "")
	return loadstring(source, `={module:GetFullName()}`)
end

local function nothing() end

-- Works as `debug.loadmodule`, which Jest uses where it exists.
local function loadModule(module: ModuleScript): (any?, string?, () -> ())
	local chunk, problem
	if counted[module] then
		chunk = counted[module].chunk
		counted[module].runs += 1
	else
		chunk, problem = compile(module)
	end
	local variables = { script = module }
	function variables.require(target: any): any
		local found = if type(target) == "string" then resolve(target, module) else target
		return if typeof(found) == "Instance" and found:IsA("ModuleScript")
			then loader.require(found)
			else require(target)
	end
	-- Jest prints its own report through this module, and ours takes its place.
	if module.Name == "Writeable" then
		variables.print = nothing
	end
	return chunk and setfenv(chunk, setmetatable(variables, { __index = shared })), problem, nothing
end
shared.debug = table.clone(debug)
function shared.debug.loadmodule(module: ModuleScript): (any?, string?, () -> ())
	-- Jest hardly pauses by itself, and a long suite would pass Roblox's limit for that.
	if string.find(module.Name, "%.spec$") or string.find(module.Name, "%.test$") then
		task.wait()
	end
	return loadModule(module)
end

-- A traceback goes on into the framework's frames, as it would if the test had no thread of its own.
function shared.debug.traceback(first: any, second: any, third: any): string
	if type(first) == "thread" then
		return debug.traceback(first, second, third)
	end
	local caller = loader.callers[coroutine.running()]
	local own = debug.traceback(first, (second or 1) + 1)
	return if caller then own .. debug.traceback(caller) else own
end

local function run(module: ModuleScript): any
	local chunk, problem = loadModule(module)
	local results = table.pack((chunk or error(problem, 0))())
	return if results.n == 1 then results[1] else error(`{module:GetFullName()} did not return exactly one value`, 0)
end

function loader.require(module: ModuleScript): any
	local entry = loaded[module]
	if not entry then
		entry = { thread = coroutine.running() }
		loaded[module] = entry
		entry.results = table.pack(xpcall(run, function(problem)
			return if type(problem) == "string" then debug.traceback(problem, 2) else problem
		end, module))
	elseif not entry.results and entry.thread == coroutine.running() then
		error(`{module:GetFullName()} was required recursively`, 0)
	end
	while not entry.results do
		task.wait()
	end
	return if entry.results[1] then entry.results[2] else error(entry.results[2], 0)
end

function loader.countLines(modules: { ModuleScript })
	local folder = Instance.new("Folder")
	folder.Name = COPIES;
	(game:GetService("ScriptContext") :: any):EnableCoverage(folder)
	for index, module in modules do
		if #module.Source < LONGEST_ASSIGNED_SOURCE and compile(module) then
			local copy = Instance.new("ModuleScript")
			copy.Name = tostring(index)
			copy.Source = HAND_OVER .. string.gsub(module.Source, "^\239\187\191", "")
			copy.Parent = folder
			counted[module] = { copy = copy, chunk = require(copy), runs = 0 }
			loader.copied[copy:GetFullName()] = module
		end
	end
end

-- By module: how often each line ran, or -1 where it holds no code.
function loader.lineHits(): { [ModuleScript]: { number } }
	local hits = {}
	for _, stats in (game:GetService("ScriptContext") :: any):GetCoverageStats() do
		local module = loader.copied[stats.Script:GetFullName()]
		if module and counted[module].copy == stats.Script then
			local lines = stats.GetHits()
			-- The first line also holds what was put before it.
			local isCode = string.find(module.Source, "^[\239\187\191 \t]*[%a_]") ~= nil
			lines[1] = if isCode then counted[module].runs else -1
			hits[module] = lines
		end
	end
	return hits
end

return loader
