-- Older properties that are another view of a newer one, such as Texture of TextureContent.
local datatypes = require("datatypes/all")
local store = require("model/store")

local Content, Enum, Font = datatypes.Content, datatypes.Enum, datatypes.Font

local function same(value: any): any
	return value
end

local fonts: { [string]: any }? = nil

local function fontEnumOf(face: any): any
	if not fonts then
		fonts = {}
		for _, item in Enum.Font:GetEnumItems() do
			local hasFace, itsFace = pcall(Font.fromEnum, item)
			if hasFace then
				fonts[tostring(itsFace)] = fonts[tostring(itsFace)] or item
			end
		end
	end
	return fonts[tostring(face)] or Enum.Font.Unknown
end

local RULES: { [string]: { toOld: (any) -> any, toNew: (any) -> any } } = {
	ContentIdToContent = {
		toNew = Content.fromUri,
		toOld = function(content)
			return content.Uri or ""
		end,
	},
	Int64ToContent = {
		toNew = Content.fromAssetId,
		toOld = function(content)
			return tonumber(string.match(content.Uri or "", "%d+$") or 0)
		end,
	},
	BrickColorToColor = {
		toOld = datatypes.BrickColor.new,
		toNew = function(brickColor)
			return brickColor.Color
		end,
	},
	IgnoreGuiInsetToScreenInsets = {
		toNew = function(ignores)
			return if ignores then Enum.ScreenInsets.DeviceSafeInsets else Enum.ScreenInsets.CoreUISafeInsets
		end,
		toOld = function(insets)
			return insets ~= Enum.ScreenInsets.CoreUISafeInsets
		end,
	},
	FontToFontFace = { toNew = Font.fromEnum, toOld = fontEnumOf },
	CornerRadiusToCornerRadii = { toNew = same, toOld = same },
}

-- The implementation of a property that has this migration in the API table.
return function(migration: { rule: string, to: { string } }): any
	local rule = RULES[migration.rule]
	return {
		get = function(node: any): any
			return rule.toOld(store.get(node, migration.to[1]))
		end,
		set = function(node: any, value: any)
			for _, name in migration.to do
				store.set(node, name, rule.toNew(value))
			end
		end,
	}
end
