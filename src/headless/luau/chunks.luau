-- How each script is compiled, and the chunks that coverage and the debugger look into.
local host = require("host")
local tree = require("model/tree")

local chunks = {
	coverageRoots = {} :: { [tree.Node]: true },
	-- By script: the chunks that count their lines, all compiled from its latest text.
	covered = {} :: { [tree.Node]: { source: string, chunks: { any } } },
	-- Each is called with every script of the game that has been compiled.
	listeners = {} :: { (tree.Node) -> () },
}

local function isCovered(script: tree.Node): boolean
	local node = script
	while node and not chunks.coverageRoots[node] do
		node = node.parent
	end
	return node ~= nil
end

-- Returns the function, or the text of the compile error.
function chunks.compile(source: string, name: string, script: tree.Node?, isGame: boolean?): any
	local hasCoverage = script ~= nil and isCovered(script)
	local options = { debug = if isGame then 2 else 1, coverage = if hasCoverage then 1 else 0, isScript = true }
	local chunk = host.call("compile", source, name, options)
	if not script or type(chunk) ~= "function" then
		return chunk
	end
	if hasCoverage then
		if not chunks.covered[script] or chunks.covered[script].source ~= source then
			chunks.covered[script] = { source = source, chunks = {} }
		end
		table.insert(chunks.covered[script].chunks, chunk)
	end
	if isGame then
		script.chunk = chunk
		for _, listener in chunks.listeners do
			listener(script)
		end
	end
	return chunk
end

-- Runs a chunk on a thread of its own, with these globals. The results are those of pcall.
function chunks.runIn(chunk: any, globals: any): any
	return table.pack(coroutine.resume(coroutine.create(setfenv(chunk, globals))))
end

function chunks.addressOf(value: any): number
	return tonumber(string.match(tostring(value), "0x%x+")) :: number
end

return chunks
