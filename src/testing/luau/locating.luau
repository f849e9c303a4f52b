-- Reads an error and its traceback: the script and line at fault, and the message without the frames.
local LONGEST_MESSAGE = 2000

local function asUtf8(text: string): string
	return if utf8.len(text) then text else (string.gsub(text, "[\128-\255]", "?"))
end

return function(scripts: { [string]: Instance }, isOwn: (Instance) -> boolean)
	-- Frameworks put their own words before a script's name.
	local function frameIn(line: string): (Instance?, number?, string?)
		for stop, number, rest in string.gmatch(line, '()"?%]?:(%d+)()') do
			for start = math.max(1, stop - 400), stop - 1 do
				local found = scripts[string.sub(line, start, stop - 1)]
				if found then
					return found,
						tonumber(number),
						string.sub(line, 1, start - 1) .. string.gsub(string.sub(line, rest), "^: ", "")
				end
			end
		end
		return nil
	end

	return function(text: string): (string, Instance?, number?)
		local kept, culprit, culpritLine = {}, nil, nil
		for index, line in string.split(string.gsub(text, "\27%[[%d;]*m", ""), "\n") do
			local found, number, remainder = frameIn(line)
			-- A framework that raises an error again puts its own position first.
			while found and not isOwn(found) and frameIn(remainder) do
				found, number, remainder = frameIn(remainder)
			end
			if found and not culprit and isOwn(found) then
				culprit, culpritLine = found, number
			end
			local isFrame = string.find(line, "%S:%d+%s*$") or string.find(line, "%S:%d+ function %S+%s*$")
			if not (isFrame and (found or index > 1 and not string.find(line, ": "))) then
				table.insert(kept, if found and (found == culprit or not isOwn(found)) then remainder else line)
			end
		end
		local message = string.match(table.concat(kept, "\n"), "^%s*(.*%S)") or "It failed with no message."
		if #message > LONGEST_MESSAGE then
			message = string.gsub(string.sub(message, 1, LONGEST_MESSAGE), "[\192-\255][\128-\191]*$", "") .. "…"
		end
		return asUtf8(message), culprit, culpritLine
	end,
		asUtf8
end
