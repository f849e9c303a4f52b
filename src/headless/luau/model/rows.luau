-- Trees as flat lists, the form in which they come from files, go to files and reach other DataModels.
local classes = require("model/classes")
local datatypes = require("datatypes/all")
local host = require("host")
local kinds = require("datatypes/kinds")
local store = require("model/store")
local tree = require("model/tree")
local values = require("model/values")

type Node = tree.Node
-- id, parent's id, class, name, base, edits, attribute edits, tags; see records.ts
export type Row = { any }

local rows = {}

rows.localLinks = {
	idOf = function(object: any): number
		return tree.nodeOf(object).id
	end,
}

function rows.packEdit(edit: any, links: values.Links?): any
	return values.pack(if edit == store.NONE then nil else edit, links)
end

function rows.unpackEdit(packed: any, links: values.Links?): any
	local value = values.unpack(packed, links)
	return if value == nil then store.NONE else value
end

local function mapped(edits: any, convert: (any, any) -> any, context: any): any
	local result = edits and {}
	for name, edit in edits or {} do
		result[name] = convert(edit, context)
	end
	return result
end

-- The nodes under and including `roots`, parents first, without the branches that `keep` refuses.
function rows.gather(roots: { Node }, keep: (Node) -> boolean): { Node }
	local found = {}
	local function visit(node: Node)
		if keep(node) then
			table.insert(found, node)
			local child = node.first
			while child do
				visit(child)
				child = child.next
			end
		end
	end
	for _, root in roots do
		visit(root)
	end
	return found
end

function rows.isArchivable(node: Node): boolean
	-- The host lists Archivable among the edits wherever a file has it off.
	return not node.edits or node.edits.Archivable ~= false
end

function rows.write(nodes: { Node }): { Row }
	local list = table.create(#nodes)
	for index, node in nodes do
		local beforeSave = node.edits and classes.definitionOf(node.class.name).beforeSave
		if beforeSave then
			beforeSave(node)
		end
		local edits = mapped(node.edits, rows.packEdit, rows.localLinks)
		local attributes = mapped(node.attributeEdits, rows.packEdit)
		local parentId = node.parent and node.parent.id or 0
		list[index] = if edits
				or attributes
				or node.tags
			then host.list(node.id, parentId, node.class.name, node.name, node.base, edits, attributes, node.tags)
			else { node.id, parentId, node.class.name, node.name, node.base }
	end
	return list
end

-- Makes the nodes and enters them in `byId`. Returns those whose parent is not in the list, and their rows.
function rows.read(list: { Row }, byId: { [number]: Node }, links: values.Links?): ({ Node }, { Row })
	local roots, rootRows, made = {}, {}, {}
	for _, row in list do
		local node = tree.create(row[3], row[4], row[5])
		if made[row[2]] then
			tree.attach(node, made[row[2]])
		else
			table.insert(roots, node)
			table.insert(rootRows, row)
		end
		made[row[1]], byId[row[1]] = node, node
	end
	links = links or {
		objectOf = function(id)
			return byId[id] and byId[id].object
		end,
	}
	for _, row in list do
		if row[6] or row[7] or row[8] then
			local node = made[row[1]]
			node.edits, node.attributeEdits = mapped(row[6], rows.unpackEdit, links), mapped(row[7], rows.unpackEdit)
			node.tags = row[8]
		end
	end
	return roots, rootRows
end

local function retarget(value: any, copies: { [Node]: Node }): any
	local isContent = kinds.typeof(value) == "Content"
	local copy = copies[tree.nodeOf(if isContent then value.Object else value) :: Node]
	return if not copy then value elseif isContent then datatypes.Content.fromObject(copy.object) else copy.object
end

function rows.clone(root: Node): Node?
	local copies = {}
	local originals = rows.gather({ root }, rows.isArchivable)
	for _, node in originals do
		local copy = tree.create(node.class.name, node.name, node.base and -math.abs(node.base))
		copy.attributeEdits = node.attributeEdits and table.clone(node.attributeEdits)
		copy.tags, copy.loaded = node.tags and table.clone(node.tags), node.loaded
		copies[node] = copy
		if node ~= root then
			tree.attach(copy, copies[node.parent])
		end
	end
	for _, node in originals do
		copies[node].edits = mapped(node.edits, retarget, copies)
	end
	return copies[root]
end

return rows
