-- What this DataModel is. `quirks` are described in quirks.ts.
local host = require("host")

export type Session = {
	id: number,
	role: "edit" | "server" | "client",
	testMode: ("play" | "run" | "multiplayer")?,
	name: string,
	placeId: number,
	gameId: number,
	quirks: { [string]: any },
	seed: number?,
}

local session: Session = host.call("session")

if session.seed then
	math.randomseed(session.seed)
end

function host.on.quirks(quirks: { [string]: any })
	session.quirks = quirks
end

return session
