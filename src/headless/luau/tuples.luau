-- Lists that may hold nil. roblox-ts turns `...` into a plain array, which loses them.
local tuples = { pack = table.pack }

type Tuple = { n: number, [number]: any }

function tuples.unpack(tuple: Tuple): ...any
	return table.unpack(tuple, 1, tuple.n)
end

function tuples.prepend(first: any, rest: Tuple): Tuple
	return table.pack(first, tuples.unpack(rest))
end

function tuples.map(tuple: Tuple, convert: (any) -> any): Tuple
	local result = { n = tuple.n }
	for index = 1, tuple.n do
		result[index] = convert(tuple[index])
	end
	return result
end

function tuples.call(body: (...any) -> ...any, args: Tuple): Tuple
	return table.pack(body(tuples.unpack(args)))
end

function tuples.results(called: Tuple): Tuple
	return if called[1] then table.pack(table.unpack(called, 2, called.n)) else error(called[2], 0)
end

return tuples
