-- Virtual input, the layout of screen GUIs, and walking in a straight line.
local classes = require("model/classes")
local datatypes = require("datatypes/all")
local host = require("host")
local place = require("model/place")
local scheduler = require("scheduler")
local session = require("session")
local store = require("model/store")
local tree = require("model/tree")

local Enum, Vector2 = datatypes.Enum, datatypes.Vector2
local INSET, TOP_BAR_BUTTONS_WIDTH, WALK_TIMEOUT = Vector2.new(0, 58), 200, 8

local function switch(name)
	return host.call("getShared", name)
end

local function viewport()
	return Vector2.new(table.unpack(switch("viewport") or { 1280, 720 }))
end

-- Position and size in GUI space, whose origin is below the inset.
local function layout(node)
	local gui = node and node.object
	if not node or not node.class.isA.GuiObject then
		local corner = if node and node.class.isA.ScreenGui and gui.IgnoreGuiInset then Vector2.zero else INSET
		return corner - INSET, viewport() - corner
	end
	local origin, room = layout(node.parent)
	local function pixels(udim2)
		return Vector2.new(udim2.X.Scale, udim2.Y.Scale) * room + Vector2.new(udim2.X.Offset, udim2.Y.Offset)
	end
	return origin + pixels(gui.Position) - gui.AnchorPoint * pixels(gui.Size), pixels(gui.Size)
end

classes.extend("Camera", { ViewportSize = { get = viewport } })
classes.extend("GuiService", {
	GetGuiInset = function()
		return INSET, Vector2.zero
	end,
})
classes.extend("GuiBase2d", {
	AbsolutePosition = {
		get = function(node)
			return (layout(node))
		end,
	},
	AbsoluteSize = {
		get = function(node)
			return (select(2, layout(node)))
		end,
	},
})

-- Returns whether the game sees the event. Outside a shown client it is dropped without a word.
local function deliver(event)
	if session.role ~= "client" or switch("minimised") then
		return false
	end
	local log = switch("inputLog") or {}
	table.insert(log, event)
	host.call("setShared", "inputLog", log)
	return true
end

local function announce(isDown, inputType, keyCode)
	local input = store.create("InputObject", nil, { UserInputType = inputType, KeyCode = keyCode })
	tree.fire(place.service("UserInputService"), if isDown then "InputBegan" else "InputEnded", input.object, false)
end

local function checkPointer(position)
	if position.Y < INSET.Y and position.X < TOP_BAR_BUTTONS_WIDTH then
		error("The position overlaps CoreGui", 0)
	end
end

local function checkKeyboard()
	if switch("coreGuiFocused") then
		error("CoreGui has keyboard focus", 0)
	end
end

local function buttonAt(position)
	local player, found = store.getNode(place.service("Players"), "LocalPlayer"), nil
	for _, node in tree.descendants(place.ensureChild(player, "PlayerGui")) do
		if node.class.isA.GuiButton and node.object.Visible then
			local corner, size = layout(node)
			local inside = position - INSET - corner
			found = if inside:Max(Vector2.zero):Min(size) == inside then node else found
		end
	end
	return found
end

local held = {}

classes.extend("InputObject", { UserInputType = { initial = store.NONE }, KeyCode = { initial = store.NONE } })
classes.extend("UserInputService", {
	CreateVirtualInput = function()
		return if switch("noVirtualInput") then nil else tree.create("VirtualInput").object
	end,
	IsKeyDown = function(_, key)
		return held[key] == true
	end,
})
classes.extend("VirtualInput", {
	SendKey = function(_, isDown, key)
		checkKeyboard()
		if key == Enum.KeyCode.Escape then
			error("The key Escape is bound to a core action", 0)
		elseif deliver({ kind = "key", key = key.Name, down = isDown }) then
			held[key] = isDown
			announce(isDown, Enum.UserInputType.Keyboard, key)
		end
	end,
	SendMouseButton = function(_, position, button, isDown)
		checkPointer(position)
		if not string.find(button.Name, "^MouseButton") then
			error(`{button} is not a mouse button`, 0)
		elseif (held[button] or false) == isDown then
			error("The button is already in that state", 0)
		end
		held[button] = isDown
		if deliver({ kind = "button", button = button.Name, down = isDown, x = position.X, y = position.Y }) then
			announce(isDown, button, Enum.KeyCode.Unknown)
			local target = not isDown and button == Enum.UserInputType.MouseButton1 and buttonAt(position)
			if target then
				tree.fire(target, "MouseButton1Click")
				tree.fire(target, "Activated")
			end
		end
	end,
	SendMousePosition = function(_, position)
		checkPointer(position)
		deliver({ kind = "move", x = position.X, y = position.Y })
	end,
	SendMouseDelta = function(_, delta)
		if not switch("cursorLocked") then
			error("The cursor is not locked", 0)
		end
		deliver({ kind = "delta", x = delta.X, y = delta.Y })
	end,
	SendPointerAction = function(_, position, action)
		checkPointer(position)
		deliver({ kind = "pointer", x = position.X, y = position.Y, wheel = action.Wheel })
	end,
	SendTextInput = function(_, text)
		checkKeyboard()
		deliver({ kind = "text", text = text })
	end,
})

local function walk(humanoid, goal)
	local character, started, reached = humanoid.parent.object, os.clock(), false
	while not reached and os.clock() - started < WALK_TIMEOUT do
		local stride = scheduler.task.wait() * humanoid.object.WalkSpeed
		local way = (goal - character:GetPivot().Position) * vector.create(1, 0, 1)
		reached = vector.magnitude(way) < 1
		-- The server does not own a player's character, so its MoveTo moves nothing.
		if not reached and session.role == "client" and not switch("pathBlocked") then
			character:PivotTo(character:GetPivot() + vector.normalize(way) * math.min(stride, vector.magnitude(way)))
		end
	end
	humanoid.walk = nil
	tree.fire(humanoid, "MoveToFinished", reached)
end

classes.extend("Humanoid", {
	MoveTo = function(humanoid, goal)
		if humanoid.walk then
			scheduler.task.cancel(humanoid.walk)
		end
		humanoid.walk = scheduler.task.spawn(scheduler.create(walk, scheduler.ENGINE), humanoid, goal)
	end,
})
