-- Finds the specs under a root, and the place's own copies of TestEZ and Jest.
local discovery = {}

-- stylua: ignore
local HOMES = {
	"ReplicatedStorage", "ServerScriptService", "ServerStorage", "ReplicatedFirst", "StarterPlayer", "StarterGui",
	"StarterPack", "TestService", "Workspace",
}
local PACKAGE_FOLDERS = {
	Packages = true,
	DevPackages = true,
	ServerPackages = true,
	_Index = true,
	node_modules = true,
	rbxts_include = true,
}

function discovery.namesOf(instance: Instance): { string }
	local names = {}
	while instance and instance ~= game do
		table.insert(names, 1, instance.Name)
		instance = instance.Parent :: Instance
	end
	return names
end

-- Other people's packages ship specs too. They count only from a root inside their folder.
function discovery.isInPackage(instance: Instance, root: Instance): boolean
	while instance and instance ~= root do
		if PACKAGE_FOLDERS[instance.Name] then
			return true
		end
		instance = instance.Parent :: Instance
	end
	return false
end

function discovery.scriptsUnder(root: Instance): { LuaSourceContainer }
	local found = {}
	local function offer(instance: Instance)
		if instance:IsA("LuaSourceContainer") then
			table.insert(found, instance)
		end
	end
	for _, name in if root == game then HOMES else { "" } do
		local home = if root == game then game:FindFirstChildOfClass(name) else root
		for _, instance in home and home:GetDescendants() or {} do
			offer(instance)
		end
	end
	offer(root)
	return found
end

-- The nearest instance around a module that holds a jest.config.
local function jestProjectOf(module: Instance): Instance?
	local holder = module.Parent
	while holder and not holder:FindFirstChild("jest.config") do
		holder = holder.Parent
	end
	return holder
end

-- Empty in a playtest, where only plugins may read it.
local function sourceOf(module: any): string
	local ok, source = pcall(function()
		return module.Source
	end)
	return if ok then source else ""
end

export type Spec = { module: ModuleScript, isJest: boolean, project: Instance? }

-- Returns the specs, and the other modules of the project's own.
function discovery.specsUnder(root: Instance): ({ Spec }, { ModuleScript })
	local specs, others = {}, {}
	for _, module in discovery.scriptsUnder(root) do
		if not module:IsA("ModuleScript") or discovery.isInPackage(module, root) then
			continue
		end
		local source, project = sourceOf(module), jestProjectOf(module)
		local namesJest = string.find(string.lower(source), "jest%-?globals") ~= nil
		local isSpec = string.find(module.Name, "%.spec$") ~= nil
		local isTest = string.find(module.Name, "%.test$") ~= nil or module:FindFirstAncestor("__tests__") ~= nil
		if isSpec or isTest and project and (namesJest or source == "") then
			local isTestEz = isSpec
				and not namesJest
				and (not project or string.find(source, "return%s+function%s*%(%)"))
			table.insert(specs, { module = module, isJest = not isTestEz, project = project })
		elseif module.Name ~= "jest.config" then
			table.insert(others, module)
		end
	end
	return specs, others
end

function discovery.isTestEz(module: Instance): boolean
	return module:FindFirstChild("TestPlanner") ~= nil and module:FindFirstChild("TestRunner") ~= nil
end

-- npm puts a package's code in a child of the folder that has its name.
function discovery.isJest(module: Instance): boolean
	local isInner = module.Name == "src" or module.Name == "out"
	return string.lower(if isInner then (module.Parent :: Instance).Name else module.Name) == "jest"
end

-- The shallowest match, since deeper ones are other packages' copies.
function discovery.framework(scripts: { LuaSourceContainer }, matches: (Instance) -> boolean): ModuleScript?
	local best, bestDepth = nil, math.huge
	for _, module in scripts do
		local depth = if module:IsA("ModuleScript") and matches(module) then #discovery.namesOf(module) else math.huge
		if depth < bestDepth then
			best, bestDepth = module, depth
		end
	end
	return best :: any
end

return discovery
