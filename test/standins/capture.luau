-- Screenshots. A pixel's red is its x and its green is its y, each modulo 256, and its blue is 128.
local classes = require("model/classes")
local datatypes = require("datatypes/all")
local host = require("host")
local place = require("model/place")
local run = require("services/RunService/index").rendering
local scheduler = require("scheduler")
local session = require("session")
local store = require("model/store")

local MAX_READ = 1024

local function switch(name)
	return host.call("getShared", name)
end

-- During a test the edit view is hidden.
local function isShown()
	return session.role ~= "server"
		and not switch("minimised")
		and not (session.role == "edit" and host.call("testMode"))
end

local function update()
	run.isOn = isShown()
end

for _, event in { "sharedChanged", "editModeChanged" } do
	local handle = host.on[event]
	host.on[event] = function()
		handle()
		update()
	end
end
update()

classes.extend("CaptureService", {
	CaptureScreenshot = function(_, callback)
		if session.role == "server" then
			error("CaptureScreenshot can only be called on a client", 0)
		elseif not isShown() then
			return
		end
		local camera = place.service("Workspace").object.CurrentCamera
		local size = (camera.ViewportSize * (switch("displayScale") or 1)):Floor()
		local id = `rbxtemp://{host.call("uuid")}`
		local shot = { width = size.X, height = size.Y, flat = switch("flatFrame"), role = session.role }
		shot.camera = { camera.CFrame:GetComponents() }
		-- Multiplayer clients are other processes, so their ids mean nothing in edit.
		host.call("setShared", id, session.testMode ~= "multiplayer" and shot or nil)
		host.call("setShared", "lastCapture", shot)
		scheduler.task.delay(0, callback, id)
	end,
})

classes.extend("AssetService", {
	CreateEditableImageAsync = function(_, content)
		scheduler.awaitHost("nextTurn")
		if switch("imageApisOff") then
			error(
				"EditableImage is not accessible. Go to the Security Tab in Experience Settings to enable this API.",
				0
			)
		end
		local shot = session.role == "edit" and switch(content.Uri or "") or error("Failed to load texture", 0)
		local image = store.create("EditableImage", nil, { Size = datatypes.Vector2.new(shot.width, shot.height) })
		image.shot = shot
		return image.object
	end,
})

classes.extend("EditableImage", {
	Size = { initial = store.NONE },
	Destroy = function(image)
		image.shot = nil
	end,
	ReadPixelsBuffer = function(image, position, size)
		local shot, corner = image.shot, position + (size or error("Argument 2 missing or nil", 0))
		local isInside = position.X >= 0 and position.Y >= 0 and corner.X <= shot.width and corner.Y <= shot.height
		if not isInside or size.X > MAX_READ or size.Y > MAX_READ then
			error("The region is outside the image, or too large", 0)
		end
		local pixels, rowBytes = buffer.create(size.X * size.Y * 4), size.X * 4
		for y = 0, size.Y - 1 do
			if y >= 256 then
				buffer.copy(pixels, y * rowBytes, pixels, (y - 256) * rowBytes, rowBytes)
				continue
			end
			for x = 0, size.X - 1 do
				local color = shot.flat or (position.X + x) % 256 + (position.Y + y) % 256 * 256 + 0x800000
				buffer.writeu32(pixels, y * rowBytes + x * 4, 0xFF000000 + color)
			end
		end
		return pixels
	end,
})
