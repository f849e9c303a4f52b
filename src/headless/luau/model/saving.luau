-- What of the place is saved, or copied into a playtest.
local changes = require("model/changes")
local host = require("host")
local place = require("model/place")
local rows = require("model/rows")
local tree = require("model/tree")

type Node = tree.Node

local saving = {
	-- Set while a change comes from disk, where it is saved already.
	isIgnoring = false,
}

-- Moving the view is no reason to add a camera to a file that had none.
local function isTouched(node: Node): boolean
	return not node.class.isA.Camera
		and (next(node.edits or {}) or next(node.attributeEdits or {}) or next(node.tags or {})) ~= nil
end

local function isSaved(node: Node): boolean
	if not rows.isArchivable(node) then
		return node.base ~= nil and host.call("readProperty", node.base, node.class.name, "Archivable") == false
	elseif not node.isImplicit or isTouched(node) then
		return true
	end
	for _, child in tree.children(node) do
		if isSaved(child) then
			return true
		end
	end
	return false
end

-- Rows take more memory than their instances, so a large place's are never all here at once.
local ROWS_AT_ONCE = 4096

-- Hands the place's rows to the host. Returns their ticket, and the names of what is not Archivable and so left out.
function saving.send(): { ticket: number, leftOut: { string } }
	local services, leftOut = {}, {}
	for _, service in tree.children(place.dataModel) do
		if place.isContent(service) then
			table.insert(services, service)
		end
	end
	local nodes = rows.gather(services, function(node)
		local isKept = isSaved(node)
		if not isKept and not rows.isArchivable(node) then
			table.insert(leftOut, tree.fullName(node))
		end
		return isKept
	end)
	local ticket = host.call("beginRows")
	for first = 1, #nodes, ROWS_AT_ONCE do
		host.call(
			"addRows",
			ticket,
			rows.write(table.move(nodes, first, math.min(first + ROWS_AT_ONCE - 1, #nodes), 1, {}))
		)
	end
	return { ticket = ticket, leftOut = leftOut }
end

-- Tells the host of the first edit after each save.
function saving.watch()
	local isEdited = false
	changes.observe(function(kind, node, _, old)
		local isMove = kind == "parent"
		if
			isEdited
			or saving.isIgnoring
			or not isMove and node.class.isA.Camera
			or isMove and (node.isImplicit or not rows.isArchivable(node))
		then
			return
		elseif place.isContent(node) or isMove and place.isContent(old) then
			isEdited = true
			host.call("edited")
		end
	end)
	function host.on.save(): any
		isEdited = false
		return saving.send()
	end
end

return saving
