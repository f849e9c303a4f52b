-- Calls the host. Plain data crosses in a buffer that both sides use in place; vm/wire.ts is the other end.
local kinds = require("datatypes/kinds")
local native = require("native")

local NIL, FALSE, TRUE, NUMBER, STRING, LIST, MAP, BUFFER = 0, 1, 2, 3, 4, 5, 6, 7
local RESUMPTION, REPLY_SIZE, CONTENT = 0, 4, 8
local USUAL_CAPACITY = 2 ^ 20

local mailbox = buffer.create(CONTENT)
local capacity, at, resumptions = CONTENT, CONTENT, 0

local function resize(size: number, keep: number)
	local replacement = buffer.create(size)
	buffer.copy(replacement, 0, mailbox, 0, keep)
	mailbox, capacity = replacement, size
	native(tonumber(string.match(tostring(mailbox), "0x%x+")))
end

local function open(tag: number, size: number, bytes: number)
	if at + bytes + 9 > capacity then
		resize(math.max(capacity * 2, at + bytes + 1024), at)
	end
	buffer.writeu8(mailbox, at, tag)
	buffer.writeu32(mailbox, at + 1, size)
	at += 5
end

-- A table is a list if it has a first item, or its length at index 0.
local function write(value: any)
	local kind = type(value)
	if kind == "string" then
		open(STRING, #value, #value)
		buffer.writestring(mailbox, at, value)
		at += #value
	elseif kind == "number" then
		open(NUMBER, 0, 0)
		buffer.writef64(mailbox, at - 4, value)
		at += 4
	elseif kind == "buffer" then
		open(BUFFER, buffer.len(value), buffer.len(value))
		buffer.copy(mailbox, at, value)
		at += buffer.len(value)
	elseif kind ~= "table" then
		open(if value == true then TRUE elseif value == false then FALSE else NIL, 0, 0)
		at -= 4
	elseif value[0] or value[1] ~= nil or next(value) == nil then
		local length = value[0] or #value
		open(LIST, length, 0)
		for index = 1, length do
			write(value[index])
		end
	else
		open(MAP, 0, 0)
		local sizeAt, size = at - 4, 0
		for key, item in value do
			write(key)
			write(item)
			size += 1
		end
		buffer.writeu32(mailbox, sizeAt, size)
	end
end

local function read(): any
	local tag = buffer.readu8(mailbox, at)
	if tag == NUMBER then
		at += 9
		return buffer.readf64(mailbox, at - 8)
	elseif tag <= TRUE then
		at += 1
		return if tag == NIL then nil else tag == TRUE
	end
	local size = buffer.readu32(mailbox, at + 1)
	at += 5
	if tag == STRING then
		at += size
		return buffer.readstring(mailbox, at - size, size)
	elseif tag == LIST then
		local list = table.create(size)
		for index = 1, size do
			-- Most items are numbers, and a call costs more than reading one.
			if buffer.readu8(mailbox, at) == NUMBER then
				list[index] = buffer.readf64(mailbox, at + 1)
				at += 9
			else
				list[index] = read()
			end
		end
		return list
	end
	local map = {}
	for _ = 1, size do
		local key = read()
		map[key] = read()
	end
	return map
end

local host = {}

-- A list that may hold nil.
function host.list(...: any): { any }
	local list = { ... }
	list[0] = select("#", ...)
	return list
end

function host.call(...: any): any
	at = CONTENT
	write(host.list(...))
	local chunk = native()
	local size = CONTENT + buffer.readu32(mailbox, REPLY_SIZE)
	if size > capacity then
		resize(size, CONTENT)
	end
	at = CONTENT
	local reply = read()
	if capacity > 4 * USUAL_CAPACITY then
		resize(USUAL_CAPACITY, CONTENT)
	end
	if reply[3] then
		kinds.needsStudio(reply[2])
	elseif not reply[1] then
		error(reply[2], 0)
	end
	return chunk or reply[2]
end

function host.post(...: any)
	host.call("post", ...)
end

-- Restarts the watchdog's clock.
function host.noteResumption()
	resumptions += 1
	buffer.writeu32(mailbox, RESUMPTION, resumptions)
end

-- What to do when the host, or another DataModel, sends an event of that name.
host.on = {} :: { [string]: (...any) -> ...any }

resize(USUAL_CAPACITY, CONTENT)

return host
