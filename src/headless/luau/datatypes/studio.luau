-- The datatypes that only plugins have a use for.
local enums = require("datatypes/enums")
local kinds = require("datatypes/kinds")

local DockWidgetPluginGuiInfo, SecurityCapabilities, methods = {}, {}, {}
local newWidgetInfo = kinds.define("DockWidgetPluginGuiInfo", { isValue = true })

function DockWidgetPluginGuiInfo.new(state: any, isEnabled: boolean?, overrides: boolean?, ...: number?): any
	local info = {
		InitialDockState = enums.expect("InitialDockState", state or "Right"),
		InitialEnabled = isEnabled == true,
		InitialEnabledShouldOverrideRestore = overrides == true,
	}
	for position, name in { "FloatingXSize", "FloatingYSize", "MinWidth", "MinHeight" } do
		info[name] = kinds.integer((select(position, ...)))
	end
	return newWidgetInfo(info)
end

local HELD = newproxy()
local newCapabilities = kinds.define("SecurityCapabilities", { methods = methods })

local function setOf(...: any): { [any]: boolean }
	local set = {}
	for _, given in { ... } do
		local isSet = kinds.typeof(given) == "SecurityCapabilities"
		for item in if isSet then given[HELD] else { [enums.expect("SecurityCapability", given)] = true } do
			set[item] = true
		end
	end
	return set
end

function SecurityCapabilities.new(...: any): any
	return newCapabilities({ [HELD] = setOf(...) })
end

function SecurityCapabilities.fromCurrent()
	kinds.needsStudio("SecurityCapabilities.fromCurrent")
end

methods.Add = SecurityCapabilities.new

function methods.Remove(capabilities: any, ...: any): any
	local rest = setOf(capabilities)
	for item in setOf(...) do
		rest[item] = nil
	end
	return newCapabilities({ [HELD] = rest })
end

function methods.Contains(capabilities: any, ...: any): boolean
	return next(SecurityCapabilities.new(...):Remove(capabilities)[HELD]) == nil
end

return { DockWidgetPluginGuiInfo = DockWidgetPluginGuiInfo, SecurityCapabilities = SecurityCapabilities }
