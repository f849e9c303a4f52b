/** Luau that builds a shop in StarterGui. With `flawed`, it has six flaws, each of another kind. */
export const shop = (flawed: boolean): string => `
local flawed = ${flawed}
local px, white, dark = UDim2.fromOffset, Color3.new(1, 1, 1), Color3.fromRGB(30, 32, 44)
local function new(className, name, parent, properties)
  local made = Instance.new(className)
  made.Name = name
  if string.find(className, "^Text") then
    made.Font, made.TextSize, made.TextColor3, made.Text = "GothamBold", 20, white, name
    made.BackgroundColor3, made.BackgroundTransparency = Color3.fromRGB(20, 120, 60), className == "TextLabel" and 1 or 0
  end
  for key, value in properties or {} do made[key] = value end
  made.Parent = parent
  return made
end
local old = game.StarterGui:FindFirstChild("Shop")
if old then old.Parent = nil end
local gui = new("ScreenGui", "Shop", game.StarterGui, { ZIndexBehavior = "Sibling" })
local panel = new("Frame", "Panel", gui, {
  AnchorPoint = Vector2.new(0.5, 0.5), Position = UDim2.fromScale(0.5, 0.5), Size = px(flawed and 700 or 600, 280), BackgroundColor3 = dark,
})
new("UICorner", "Corner", panel)
new("TextLabel", "Title", panel, { Text = "The Grand Emporium", Position = px(60, 10), Size = px(flawed and 120 or 300, 30) })
new("TextLabel", "Terms", panel, { Position = px(60, 240), Size = px(200, 30), TextSize = flawed and 7 or 14 })
new("TextLabel", "Price", panel, { Text = "30 coins", Position = px(60, 60), Size = px(200, 30), TextColor3 = flawed and Color3.fromRGB(50, 52, 64) or white })
new("TextButton", "Buy", panel, { Position = px(60, 120), Size = px(140, 50) })
new("TextButton", "Sell", panel, { Position = px(flawed and 170 or 220, 120), Size = px(140, 50) })
new("TextButton", "Close", panel, { Text = "X", Position = px(540, 10), Size = flawed and px(24, 24) or px(44, 44) })
new("Frame", "Thanks", gui, { Visible = false, Size = px(5000, 50) })
`;
