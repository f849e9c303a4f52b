local gaps = require("gaps")
local classes = require("model/classes")
local kinds = require("datatypes/kinds")
local objects = require("model/object")
local output = require("output")
local query = require("api/query")
local rows = require("model/rows")
local scheduler = require("scheduler")
local session = require("session")
local signals = require("signal")
local store = require("model/store")
local tree = require("model/tree")

type Node = tree.Node

local MAX_NAME = 100
local INFINITE_YIELD_SECONDS = 5
local ATTRIBUTE_TYPES = {}
for name in
	string.gmatch(
		"nil string boolean number UDim UDim2 BrickColor Color3 Vector2 Vector3 CFrame NumberSequence ColorSequence NumberRange Rect Font EnumItem",
		"%S+"
	)
do
	ATTRIBUTE_TYPES[name] = true
end

local function propertyOf(node: Node, name: string): any
	local member = objects.member(node, name)
	return if member and member.kind == "property" then member else error(`{name} is not a valid property name.`, 0)
end

classes.define("Object", {
	ClassName = {
		get = function(node: Node): string
			return node.class.name
		end,
	},
	IsA = function(node: Node, className: string): boolean
		return node.class.isA[className] == true
	end,
	GetPropertyChangedSignal = function(node: Node, name: string): any
		return tree.signal(node, `{propertyOf(node, name).name} changed`).public
	end,
})

local Instance = {
	GetFullName = tree.fullName,
	Destroy = tree.destroy,
	GetAttribute = store.attribute,
	GetAttributes = store.attributes,
	QueryDescendants = query,
}

Instance.Name = {
	get = function(node: Node): string
		return node.name
	end,
	set = function(node: Node, name: string)
		local cut = #name > MAX_NAME and (if utf8.len(name) then utf8.offset(name, MAX_NAME + 1) else MAX_NAME + 1)
		tree.rename(node, if cut then string.sub(name, 1, cut - 1) else name)
	end,
}

Instance.Parent = {
	get = function(node: Node): any
		return node.parent and node.parent.object
	end,
	set = function(node: Node, parent: any)
		tree.setParent(node, tree.nodeOf(parent))
	end,
}

function Instance.GetChildren(node: Node): { any }
	local children, child = {}, node.first
	while child do
		table.insert(children, child.object)
		child = child.next
	end
	return children
end

function Instance.GetDescendants(node: Node): { any }
	return tree.objects(tree.descendants(node))
end

local MATCHERS: { [string]: (Node, string) -> boolean } = {
	[""] = function(node, name)
		return node.name == name
	end,
	OfClass = function(node, className)
		return node.class.name == className
	end,
	WhichIsA = function(node, className)
		return node.class.isA[className]
	end,
}

for suffix, matches in MATCHERS do
	Instance[`FindFirstChild{suffix}`] = function(node: Node, wanted: string, recursive: boolean?): any
		local current = node.first
		while current and not matches(current, wanted) do
			current = if recursive and suffix ~= "OfClass" then tree.following(current, node) else current.next
		end
		return current and current.object
	end
	Instance[`FindFirstAncestor{suffix}`] = function(node: Node, wanted: string): any
		local current = node.parent
		while current and not matches(current, wanted) do
			current = current.parent
		end
		return current and current.object
	end
end

function Instance.WaitForChild(node: Node, name: string, timeout: number?): any
	local found = tree.child(node, name)
	if not found then
		tree.refuseIfLacking(node, name)
		local thread, connection, timer = coroutine.running(), nil, nil
		local wait = not timeout
			and gaps.beginWait(`Infinite yield possible on '{tree.fullName(node)}:WaitForChild("{name}")'`)
		connection = signals.connect(tree.signal(node, "child named"), function(child: Node)
			if child.name == name then
				connection:Disconnect()
				scheduler.task.cancel(timer)
				scheduler.resume(thread, child)
			end
		end)
		timer = scheduler.task.delay(timeout or INFINITE_YIELD_SECONDS, function()
			if timeout then
				connection:Disconnect()
				scheduler.resume(thread)
			elseif coroutine.status(thread) == "suspended" then
				wait.wasWarned = true
				output.write("Warning", wait.message)
				output.writeStack(thread)
			end
		end)
		found = coroutine.yield()
		gaps.endWait()
	end
	return found and found.object
end

Instance.IsDescendantOf = tree.isInside

function Instance.IsAncestorOf(node: Node, descendant: Node): boolean
	return tree.isInside(descendant, node)
end

function Instance.Clone(node: Node): any
	if node.class.service or node.class.name == "DataModel" or node.class.name == "Terrain" then
		error(`{node.class.name} cannot be cloned`, 0)
	end
	local copy = rows.clone(node)
	return copy and copy.object
end

function Instance.ClearAllChildren(node: Node)
	for _, child in tree.children(node) do
		if not child.isLocked then
			tree.destroy(child)
		end
	end
end

function Instance.Remove(node: Node)
	for _, each in tree.descendants(node, true) do
		tree.setParent(each, nil)
	end
end

-- Whether an instance keeps its id in a playtest is not documented, so here it does not.
function Instance.GetDebugId(node: Node): string
	return `{session.id}_{node.id}`
end

function Instance.GetActor(node: Node): any
	return if node.class.isA.Actor then node.object else Instance.FindFirstAncestorWhichIsA(node, "Actor")
end

function Instance.SetAttribute(node: Node, name: string, value: any)
	if #name > MAX_NAME then
		error("Attribute name exceeds 100 character limit", 0)
	elseif not string.find(name, "^[%w_./-]+$") then
		error(`Attribute name "{name}" is not valid: only letters, digits and . - / _ are allowed`, 0)
	elseif string.find(name, "^RBX") then
		error(`Attribute name "{name}" is not valid: the prefix RBX is reserved`, 0)
	elseif not ATTRIBUTE_TYPES[kinds.typeof(value)] then
		error(`{kinds.typeof(value)} is not a supported attribute type`, 0)
	end
	store.setAttribute(node, name, value)
end

function Instance.GetAttributeChangedSignal(node: Node, name: string): any
	return tree.signal(node, `attribute {name}`).public
end

function Instance.IsPropertyModified(node: Node, name: string): boolean
	local member = propertyOf(node, name)
	return objects.read(node, member) ~= objects.read(tree.create(node.class.name), member)
end

function Instance.ResetPropertyToDefault(node: Node, name: string)
	node.object[name] = objects.read(tree.create(node.class.name), propertyOf(node, name))
end

classes.define("Instance", Instance)

return nil
