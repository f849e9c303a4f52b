-- RBXScriptSignal and RBXScriptConnection. Scripts see only `signal.public`.
local kinds = require("datatypes/kinds")
local scheduler = require("scheduler")

type Listener = { callback: any, context: any, once: boolean?, cancelled: boolean?, connected: boolean }
export type Signal = { name: string, listeners: { Listener }, public: any, alwaysDeferred: boolean?, onConnect: any }

local signals = { isDeferred = true }
local PRIVATE = newproxy()

local function detach(signal: Signal, listener: Listener)
	listener.connected = false
	local index = table.find(signal.listeners, listener)
	if index then
		table.remove(signal.listeners, index)
	end
end

local function disconnect(connection: any)
	local signal, listener = table.unpack(connection[PRIVATE])
	listener.cancelled = true
	detach(signal, listener)
end

local newConnection = kinds.define("RBXScriptConnection", {
	methods = { Disconnect = disconnect, disconnect = disconnect },
	getters = {
		Connected = function(connection: any): boolean
			return connection[PRIVATE][2].connected
		end,
	},
	text = function(): string
		return "Connection"
	end,
})

function signals.connect(signal: Signal, callback: any, once: boolean?): any
	local listener = { callback = callback, context = scheduler.context(), once = once, connected = true }
	table.insert(signal.listeners, listener)
	if signal.onConnect then
		local isAllowed, problem = pcall(signal.onConnect)
		if not isAllowed then
			detach(signal, listener)
			error(problem, 0)
		end
	end
	return newConnection({ [PRIVATE] = { signal, listener } })
end

local function connector(once: boolean): (any, any) -> any
	return function(public, callback)
		if type(callback) ~= "function" then
			error("Attempt to connect failed: Passed value is not a function", 0)
		end
		return signals.connect(public[PRIVATE], callback, once)
	end
end

local function wait(public: any): ...any
	signals.connect(public[PRIVATE], coroutine.running(), true)
	return coroutine.yield()
end

local newPublic = kinds.define("RBXScriptSignal", {
	methods = {
		Connect = connector(false),
		connect = connector(false),
		ConnectParallel = function(public: any, callback: any): any
			scheduler.enterParallel("ConnectParallel")
			return connector(false)(public, callback)
		end,
		Once = connector(true),
		Wait = wait,
		wait = wait,
	},
	text = function(public: any): string
		return `Signal {public[PRIVATE].name}`
	end,
})

function signals.new(name: string): Signal
	local signal = { name = name, listeners = {} }
	signal.public = newPublic({ [PRIVATE] = signal })
	return signal
end

local function invoke(listener: Listener, ...: any)
	if listener.cancelled then
		return
	elseif type(listener.callback) == "thread" then
		scheduler.resume(listener.callback, ...)
	else
		scheduler.spawn(listener.context, listener.callback, ...)
	end
end

function signals.fire(signal: Signal?, ...: any)
	if not signal or #signal.listeners == 0 then
		return
	end
	local args = if signals.isDeferred or signal.alwaysDeferred then table.pack(...) else nil
	for _, listener in table.clone(signal.listeners) do
		if listener.once or scheduler.isStopped(listener.context) then
			detach(signal, listener)
		end
		if args then
			scheduler.later(function()
				invoke(listener, table.unpack(args, 1, args.n))
			end)
		else
			invoke(listener, ...)
		end
	end
end

-- Unlike Disconnect, this lets calls that are already queued run.
function signals.release(signal: Signal)
	for _, listener in signal.listeners do
		listener.connected = false
	end
	table.clear(signal.listeners)
end

return signals
