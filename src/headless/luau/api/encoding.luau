-- EncodingService and SerializationService.
local casts = require("model/casts")
local classes = require("model/classes")
local host = require("host")
local kinds = require("datatypes/kinds")
local rows = require("model/rows")
local scheduler = require("scheduler")
local tree = require("model/tree")

local function bufferMethod(name: string): (any, buffer, any, number?) -> buffer
	return function(_, input, _algorithm, level)
		return buffer.fromstring(host.call(name, input, level))
	end
end

local function hash(_, input: any, algorithm: any): string
	return host.call("hash", input, algorithm.Name) or kinds.needsStudio(`The hash {algorithm.Name}`)
end

classes.define("EncodingService", {
	Base64Encode = bufferMethod("base64Encode"),
	Base64Decode = bufferMethod("base64Decode"),
	CompressBuffer = bufferMethod("compress"),
	DecompressBuffer = bufferMethod("decompress"),
	ComputeStringHash = hash,
	ComputeBufferHash = function(...: any): buffer
		return buffer.fromstring(hash(...))
	end,
})

local function checkCreatable(nodes: { tree.Node }, verb: string)
	for _, node in nodes do
		if node.class.service or node.class.notCreatable then
			error(`Cannot {verb} {node.class.name}: services and non-creatable instances are not supported`, 0)
		end
	end
end

classes.define("SerializationService", {
	SerializeInstancesAsync = function(_, objects: { any }): buffer
		local roots, seen = casts.nodes(objects), {}
		checkCreatable(roots, "serialize")
		local nodes = rows.gather(roots, function(node)
			local isNew = not seen[node]
			seen[node] = true
			return isNew and rows.isArchivable(node)
		end)
		return buffer.fromstring(scheduler.await("serialize", rows.write(nodes)))
	end,
	DeserializeInstancesAsync = function(_, bytes: buffer): { any }
		scheduler.await("nextTurn")
		-- In one step, or another import could free these records before a node holds them.
		local roots = rows.read(host.call("deserialize", bytes, tree.batchesInUse()), {})
		checkCreatable(roots, "deserialize")
		return tree.objects(roots)
	end,
})

return nil
