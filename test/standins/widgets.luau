-- A person's click in a plugin's widget, and a Studio that refuses to make one.
local classes = require("model/classes")
local host = require("host")
local main = require("main")
local tree = require("model/tree")

function main.commands.globals.studio.activate(button)
	tree.fire(tree.nodeOf(button), "Activated")
end

if host.call("getShared", "widgetsRefused") then
	classes.extend("Plugin", {
		CreateDockWidgetPluginGuiAsync = function()
			error("Widgets are not available", 0)
		end,
	})
end
