-- Finds the module for `require("./Sibling")`, `"../Uncle"`, `"@self/Child"` or `"@game/Service/Module"`.
local place = require("model/place")
local tree = require("model/tree")

return function(path: string, script: tree.Node?): tree.Node
	local steps = string.split(path, "/")
	local parent = script and script.parent
	local starts =
		{ ["@game"] = place.dataModel, ["@self"] = script, ["."] = parent, [".."] = parent and parent.parent }
	local node = starts[steps[1]]
	for index = 2, #steps do
		node = node and if steps[index] == ".." then node.parent else tree.child(node, steps[index])
	end
	return node or error(`error requiring module "{path}": could not resolve it`, 0)
end
