-- The script editor and the selection.
local casts = require("model/casts")
local changes = require("model/changes")
local classes = require("model/classes")
local place = require("model/place")
local scheduler = require("scheduler")
local session = require("session")
local store = require("model/store")
local tree = require("model/tree")

type Node = tree.Node

-- An open script's node has `document`, and `draft` while the editor's text differs from Source.
local documents: { Node } = {}
local editor = {}

local function textOf(script: Node): string
	return script.draft or store.get(script, "Source")
end

local function service(): Node
	return place.service("ScriptEditorService")
end

function editor.open(script: Node)
	if not script.document then
		script.document = tree.create("ScriptDocument", tree.fullName(script))
		script.document.script = script
		table.insert(documents, script.document)
		tree.fire(service(), "TextDocumentDidOpen", script.document.object)
	end
end

changes.observe(function(kind, node, key)
	if kind == "property" and key == "Source" and not session.quirks.draftsMode then
		node.draft = nil
	end
end)

classes.define("ScriptEditorService", {
	GetEditorSource = function(_, script: Node): string
		return textOf(script)
	end,
	UpdateSourceAsync = function(_, script: Node, transform: (string) -> string?)
		local before, after
		repeat
			before = textOf(script)
			local thread = scheduler.create(transform)
			local ok, result = coroutine.resume(thread, before)
			if not ok or coroutine.status(thread) ~= "dead" or result ~= nil and type(result) ~= "string" then
				error("UpdateSourceAsync: the callback failed, yielded or did not return a string", 0)
			end
			after = result
			scheduler.await("nextTurn")
		until after == nil or textOf(script) == before
		if after and session.quirks.draftsMode and script.inGame then
			script.draft = after
		elseif after then
			script.draft = nil
			store.set(script, "Source", after)
		end
	end,
	OpenScriptDocumentAsync = function(_, script: Node): (boolean, string?)
		scheduler.await("nextTurn")
		if not script.inGame then
			return false, "The script is not in the DataModel"
		end
		editor.open(script)
		return true, nil
	end,
	FindScriptDocument = function(_, script: Node): any
		return script.document and script.document.object
	end,
	GetScriptDocuments = function(): { any }
		return tree.objects(documents)
	end,
})

local function scriptOf(document: Node): Node
	return document.script or error("The document is closed", 0)
end

classes.define("ScriptDocument", {
	GetScript = function(document: Node): any
		return scriptOf(document).object
	end,
	GetLineCount = function(document: Node): number
		return #string.split(textOf(scriptOf(document)), "\n")
	end,
	GetLine = function(document: Node, line: number?): string
		return string.split(textOf(scriptOf(document)), "\n")[line or 1] or error("The line is out of range", 0)
	end,
	IsCommandBar = function(): boolean
		return false
	end,
	CloseAsync = function(document: Node): boolean
		scriptOf(document).document, document.script = nil, nil
		table.remove(documents, table.find(documents, document))
		tree.fire(service(), "TextDocumentDidClose", document.object)
		return true
	end,
})

-- May hold instances that have since left the place, and so the selection. `isSelected` is the truth.
local selected: { Node } = {}
local isSelected: { [Node]: boolean } = {}

local function current(): { Node }
	local nodes = {}
	for _, node in selected do
		if isSelected[node] then
			table.insert(nodes, node)
		end
	end
	selected = nodes
	return nodes
end

local function choose(selection: Node, wanted: { Node }, unwanted: { Node })
	local nodes, skipped, isSame, before = {}, {}, true, current()
	for _, node in unwanted do
		skipped[node] = true
	end
	for _, node in wanted do
		if not skipped[node] then
			table.insert(nodes, node)
			skipped[node], isSame = true, isSame and before[#nodes] == node
		end
	end
	if not isSame or #nodes ~= #before then
		selected, isSelected = nodes, {}
		for _, node in nodes do
			isSelected[node] = true
		end
		tree.fire(selection, "SelectionChanged")
	end
end

table.insert(tree.presenceListeners, function(node: Node)
	if not node.inGame and isSelected[node] then
		isSelected[node] = nil
		tree.fire(place.service("Selection"), "SelectionChanged")
	end
end)

classes.define("Selection", {
	Get = function(): { any }
		return tree.objects(current())
	end,
	Set = function(selection: Node, objects: { any })
		choose(selection, casts.nodes(objects), {})
	end,
	Add = function(selection: Node, objects: { any })
		local nodes = table.clone(current())
		choose(selection, table.move(casts.nodes(objects), 1, #objects, #nodes + 1, nodes), {})
	end,
	Remove = function(selection: Node, objects: { any })
		choose(selection, current(), casts.nodes(objects))
	end,
})

return editor
