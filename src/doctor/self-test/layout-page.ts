/** `measured` builds a case in a 400 by 300 frame, and gives the rectangle of each element that it returns. */
export const LAYOUT_PRELUDE = `
local px = UDim2.fromOffset
local function new(className, parent, properties)
  local made = Instance.new(className)
  for name, value in properties or {} do made[name] = value end
  made.Parent = parent
  return made
end
local gui = new("ScreenGui", game:GetService("StarterGui"), { Archivable = false })
local box = new("Frame", gui, { Size = px(400, 300) })
local function frames(count, size, parent)
  local made = {}
  for index = 1, count do made[index] = new("Frame", parent or box, { Size = size, Name = tostring(index) }) end
  return unpack(made)
end
local function label(properties)
  local made = new("TextLabel", box, { Text = "The quick brown fox jumps", Font = "SourceSans", TextSize = 24, AutomaticSize = "XY" })
  for name, value in properties do made[name] = value end
  return made
end
local function measured(build)
  local ok, numbers = pcall(function()
    local elements, numbers = { build() }, {}
    task.wait()
    for _, each in elements do
      local corner, size = each.AbsolutePosition - box.AbsolutePosition, each.AbsoluteSize
      table.move({ corner.X, corner.Y, size.X, size.Y }, 1, 4, #numbers + 1, numbers)
    end
    return numbers
  end)
  gui:Destroy()
  return if ok then numbers else error(numbers, 0)
end
`;

interface LayoutCase {
  name: string;
  code: string;
  /** What our layout gives: x, y, width and height for each element. */
  expected: number[];
  isText?: boolean;
}

// biome-ignore format: one case to a few lines
export const LAYOUT_PAGE: LayoutCase[] = [
  { name: "anchors, padding and scale", expected: [105, 110, 200, 80],
    code: `new("UIPadding", box, { PaddingLeft = UDim.new(0, 10) })
      local a = new("Frame", box, { AnchorPoint = Vector2.new(0.5, 0.5), Position = UDim2.fromScale(0.5, 0.5), Size = px(100, 40) })
      new("UIScale", a, { Scale = 2 }) return a` },
  { name: "aspect ratios", expected: [0, 0, 100, 50, 0, 0, 200, 100],
    code: `local a, b = frames(2, px(100, 100)) new("UIAspectRatioConstraint", a, { AspectRatio = 2 })
      new("UIAspectRatioConstraint", b, { AspectRatio = 2, AspectType = "ScaleWithParentSize", DominantAxis = "Height" }) return a, b` },
  { name: "a wrapped, centred list", expected: [205, 0, 150, 40, 125, 50, 150, 40],
    code: `new("UIListLayout", box, { FillDirection = "Horizontal", Wraps = true, HorizontalAlignment = "Center", Padding = UDim.new(0, 10) })
      return select(2, frames(3, px(150, 40)))` },
  { name: "flex that shrinks", expected: [0, 0, 100, 40, 100, 0, 300, 40],
    code: `new("UIListLayout", box, { FillDirection = "Horizontal", HorizontalFlex = "Fill" })
      local a, b = frames(2, px(200, 40)) b.Size = px(600, 40) return a, b` },
  { name: "a grid with a constrained cell", expected: [0, 25, 100, 50, 0, 105, 100, 100],
    code: `new("UIGridLayout", box) local a, _, _, d = frames(4, px(1, 1)) new("UIAspectRatioConstraint", a, { AspectRatio = 2 }) return a, d` },
  { name: "a table", expected: [80, 20, 80, 30],
    code: `new("UITableLayout", box) local one, two = frames(2, px(0, 0)) frames(2, px(50, 20), one) return select(2, frames(2, px(80, 30), two))` },
  { name: "pages", expected: [400, 0, 400, 300],
    code: `new("UIPageLayout", box) return select(2, frames(2, UDim2.fromScale(1, 1)))` },
  { name: "automatic size", expected: [0, 0, 100, 68],
    code: `local a = new("Frame", box, { Size = px(100, 0), AutomaticSize = "XY" }) new("UIListLayout", a)
      new("UIPadding", a, { PaddingTop = UDim.new(0, 8) }) frames(2, px(60, 30), a) return a` },
  { name: "a scrolling canvas", expected: [0, 0, 188, 600],
    code: `return frames(1, UDim2.fromScale(1, 1), new("ScrollingFrame", box, { Size = px(200, 100), VerticalScrollBarInset = "ScrollBar" }))` },
  { name: "text in Source Sans, Montserrat and Legacy", isText: true, expected: [0, 0, 215, 24, 0, 0, 282, 24, 0, 0, 384, 36],
    code: `return label({}), label({ Font = "GothamBold" }), label({ Font = "Legacy" })` },
  { name: "wrapped text", isText: true, expected: [0, 0, 150, 48],
    code: `return label({ AutomaticSize = "Y", Size = px(150, 0), TextWrapped = true })` },
];
