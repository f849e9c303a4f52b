import { describe, expect, test } from "bun:test";
import { sharedWindow } from "../headless/engine.ts";

const { shown } = sharedWindow();

/** `new(class, parent, properties)`, a 400 by 300 `box` on the screen, and `at(...)` for rectangles. */
const PRELUDE = `
local function new(className, parent, properties)
  local made = Instance.new(className)
  for name, value in properties or {} do made[name] = value end
  made.Parent = parent
  return made
end
local px = UDim2.fromOffset
local gui = new("ScreenGui", game.StarterGui)
local box = new("Frame", gui, { Size = px(400, 300) })
local function frames(count, size, parent)
  local made = {}
  for index = 1, count do made[index] = new("Frame", parent or box, { Size = size, LayoutOrder = index }) end
  return unpack(made)
end
local function at(...)
  local all = {}
  for _, each in { ... } do
    local position, size = each.AbsolutePosition, each.AbsoluteSize
    table.insert(all, string.format("%g,%g %gx%g", position.X, position.Y, size.X, size.Y))
  end
  return table.concat(all, "; ")
end
`;
const cases = (rows) =>
  test.each(rows)("%s", async (_, source, wanted) => expect(await shown(PRELUDE + source)).toBe(wanted));

// biome-ignore format: a table
describe("position and size", () => cases([
  ["a ScreenGui starts under the top bar", `return at(gui)`, "0,0 1280x662"],
  ["IgnoreGuiInset reaches above the origin", `gui.IgnoreGuiInset = true return at(gui)`, "0,-58 1280x720"],
  ["scale adds to offset", `return at(new("Frame", box, { Position = UDim2.new(0.25, 40, 0.1, 20), Size = UDim2.new(0.75, 0, 0.25, 0) }))`, "140,50 300x75"],
  ["the anchor is a share of the size", `return at(new("Frame", box, { AnchorPoint = Vector2.new(0.5, 1), Position = UDim2.fromScale(0.5, 1), Size = px(100, 50) }))`, "150,250 100x50"],
  ["SizeConstraint picks the axes", `return at(new("Frame", box, { Size = UDim2.fromScale(0.5, 0.5), SizeConstraint = "RelativeYY" }))`, "0,0 150x150"],
  ["padding insets the children", `new("UIPadding", box, { PaddingLeft = UDim.new(0, 10), PaddingBottom = UDim.new(0.1, 0) }) return at(frames(1, UDim2.fromScale(1, 1)))`, "10,0 390x270"],
  ["UIScale halves and doubles 200 by 50", `local a, b = frames(2, px(200, 50)) new("UIScale", a, { Scale = 0.5 }) new("UIScale", b, { Scale = 2 }) return at(a, b, frames(1, px(10, 10), b))`, "0,0 100x25; 0,0 400x100; 0,0 20x20"],
  ["a size constraint holds both ways", `local a = frames(1, px(50, 900)) new("UISizeConstraint", a, { MinSize = Vector2.new(200, 200), MaxSize = Vector2.new(400, 400) }) return at(a)`, "0,0 200x400"],
  ["an aspect ratio of 2 and of 0.5", `local a, b = frames(2, px(100, 100)) new("UIAspectRatioConstraint", a, { AspectRatio = 2 }) new("UIAspectRatioConstraint", b, { AspectRatio = 0.5 }) return at(a, b)`, "0,0 100x50; 0,0 50x100"],
  ["a folder is see-through", `box.Position = px(5, 5) return at(frames(1, UDim2.fromScale(0.5, 0.5), new("Folder", box)))`, "5,5 200x150"],
  ["a child turns with its parent", `box.Rotation = 180 local a = frames(1, px(100, 100)) return at(a), a.AbsoluteRotation`, "300,200 100x100 | 180"],
  ["an element outside any GUI has its offsets", `return at(new("Frame", nil, { Size = UDim2.new(1, 30, 0, 20) }))`, "0,0 30x20"],
  ["a SurfaceGui follows its part", `local part = new("Part", workspace, { Size = Vector3.new(4, 2, 1) }) local face = new("SurfaceGui", part, { SizingMode = "PixelsPerStud", PixelsPerStud = 50 }) local before = at(face) part.Size = Vector3.one return before, at(face)`, "0,0 200x100 | 0,0 50x50"],
  ["moves and removals are followed", `new("UIListLayout", box) local a, b, c = frames(3, px(10, 10)) at(a) a.Parent = c b:Destroy() c.Size = px(20, 20) return at(c, a)`, "0,0 20x20; 0,0 10x10"],
]));

// biome-ignore format: a table
describe("layouts", () => cases([
  ["a list skips what is hidden", `local list = new("UIListLayout", box, { Padding = UDim.new(0, 5), SortOrder = "LayoutOrder", HorizontalAlignment = "Center" }) local a, b, c = frames(3, px(100, 40)) b.Visible = false a.LayoutOrder = 9 return at(c, a), list.AbsoluteContentSize`, "150,0 100x40; 150,45 100x40 | 100, 85"],
  ["a list wraps", `new("UIListLayout", box, { FillDirection = "Horizontal", Wraps = true }) return at(frames(3, px(150, 40)))`, "0,0 150x40; 150,0 150x40; 0,40 150x40"],
  ["Fill shares the width", `new("UIListLayout", box, { FillDirection = "Horizontal", HorizontalFlex = "Fill" }) return at(frames(2, px(50, 40)))`, "0,0 200x40; 200,0 200x40"],
  ...[["SpaceBetween", 0, 350], ["SpaceAround", 75, 275], ["SpaceEvenly", 100, 250]].map(([flex, a, b]) =>
    [flex, `new("UIListLayout", box, { FillDirection = "Horizontal", HorizontalFlex = "${flex}" }) return at(frames(2, px(50, 40)))`, `${a},0 50x40; ${b},0 50x40`]),
  ["a flex item takes what the others leave", `new("UIListLayout", box, { FillDirection = "Horizontal" }) local a, b, c = frames(3, px(50, 40)) new("UIFlexItem", b, { FlexMode = "Fill" }) return at(a, b, c)`, "0,0 50x40; 50,0 300x40; 350,0 50x40"],
  ["a constraint overrides flex", `new("UIListLayout", box, { FillDirection = "Horizontal", HorizontalFlex = "Fill" }) local a, b = frames(2, px(50, 40)) new("UISizeConstraint", a, { MaxSize = Vector2.new(100, 100) }) return at(a, b)`, "0,0 100x40; 100,0 300x40"],
  ["Stretch fills the line", `new("UIListLayout", box, { FillDirection = "Horizontal", ItemLineAlignment = "Stretch" }) local a, b = frames(2, px(50, 40)) b.Size = px(50, 90) return at(a)`, "0,0 50x90"],
  ["a grid of default cells", `local grid = new("UIGridLayout", box) return at(select(3, frames(4, px(1, 1)))), grid.AbsoluteCellCount, grid.AbsoluteContentSize`, "210,0 100x100; 0,105 100x100 | 3, 2 | 310, 205"],
  ["a grid from the bottom right", `new("UIGridLayout", box, { StartCorner = "BottomRight", FillDirectionMaxCells = 2 }) return at(frames(3, px(1, 1)))`, "105,105 100x100; 0,105 100x100; 105,0 100x100"],
  ["a constrained item spans cells", `new("UIGridLayout", box) local a, b = frames(2, px(1, 1)) new("UISizeConstraint", a, { MinSize = Vector2.new(205, 100) }) return at(a, b)`, "0,0 205x100; 210,0 100x100"],
  ["a table lines up its columns", `new("UITableLayout", box) local one, two = frames(2, px(0, 0)) frames(2, px(50, 20), one) local c, d = frames(2, px(80, 30), two) return at(one, d)`, "0,0 160x20; 80,20 80x30"],
  ["pages turn", `local pages = new("UIPageLayout", box) local a, b = frames(2, UDim2.fromScale(1, 1)) local before = at(b) pages:Next() pages:Next() return before, at(a, b), pages.CurrentPage == b`, "400,0 400x300 | -400,0 400x300; 0,0 400x300 | true"],
  ["AutomaticSize keeps Size as the least, and grows from the anchor", `local auto = new("Frame", box, { Size = px(100, 0), AutomaticSize = "XY", AnchorPoint = Vector2.new(0, 1), Position = px(0, 200) }) new("UIListLayout", auto) new("UIPadding", auto, { PaddingTop = UDim.new(0, 8) }) frames(2, px(60, 30), auto) return at(auto)`, "0,132 100x68"],
  ["a canvas grows, scrolls and stops at its end", `local scroll = new("ScrollingFrame", box, { Size = px(200, 100), CanvasSize = px(0, 0), AutomaticCanvasSize = "Y" }) new("UIListLayout", scroll) local a = frames(5, px(50, 50), scroll) scroll.CanvasPosition = Vector2.new(0, 999) return scroll.AbsoluteCanvasSize, scroll.AbsoluteWindowSize, scroll.CanvasPosition, at(a)`, "200, 250 | 188, 100 | 0, 150 | 0,-150 50x50"],
]));

// Every character of this font is one em wide, and an em is one line high.
const LABEL = `local label = new("TextLabel", box, { Font = "Arcade", TextSize = 10, Size = px(100, 50), Text = "aaaa bbbb cccc" })`;
// biome-ignore format: a table
describe("text", () => cases([
  ["one line may not fit", `${LABEL} return label.TextBounds, label.TextFits`, "140, 10 | false"],
  ["it wraps at spaces", `${LABEL} label.TextWrapped = true return label.TextBounds, label.TextFits`, "90, 20 | true"],
  ["a line past the bottom is dropped", `${LABEL} label.TextWrapped = true label.Size = px(100, 15) return label.TextBounds, label.TextFits`, "90, 10 | false"],
  ["scaled text is as large as fits", `${LABEL} label.TextScaled = true return label.TextBounds`, "64, 48"],
  ["a text size constraint holds it", `${LABEL} label.TextScaled = true label.Text = "a" new("UITextSizeConstraint", label, { MaxTextSize = 20 }) return label.TextBounds`, "20, 20"],
  ["a label grows with wrapped text", `${LABEL} label.Size = px(50, 0) label.TextWrapped = true label.AutomaticSize = "Y" return at(label)`, "0,0 50x30"],
  ["rich text is measured without its tags", `${LABEL} label.RichText = true label.Text = '<b>a</b>&lt;<font size="20">b</font>' return label.TextBounds, label.ContentText`, "40, 20 | a<b"],
  ["broken markup shows as written", `${LABEL} label.RichText = true label.Text = "<b>a" return label.ContentText`, "<b>a"],
  ["TextService predicts TextBounds", `local params = new("GetTextBoundsParams", nil, { Text = "ab cd", Font = Font.fromEnum(Enum.Font.Arcade), Size = 10, Width = 30 }) local service = game:GetService("TextService") return service:GetTextSize("aaaa bbbb cccc", 10, "Arcade", Vector2.new(100, 50)), service:GetTextBoundsAsync(params)`, "90, 20 | 20, 20"],
]));

// biome-ignore format: a table
describe("signals", () => cases([
  ["a change fires once, on the next frame", `local a = frames(1, UDim2.fromScale(1, 1)) task.wait(0.1) local heard = {} a:GetPropertyChangedSignal("AbsoluteSize"):Connect(function() table.insert(heard, tostring(a.AbsoluteSize)) end) task.wait(0.05) box.Size = px(1, 1) box.Size = px(9, 9) task.wait(0.05) box.Position = px(3, 3) task.wait(0.05) return table.concat(heard, "; ")`, "9, 9"],
  ["a new layout announces its first size", `local list = new("UIListLayout", box) frames(2, px(10, 10)) list:GetPropertyChangedSignal("AbsoluteContentSize"):Wait() return list.AbsoluteContentSize`, "10, 20"],
  ["a new device resizes the screen", `local simulator = game:GetService("StudioDeviceSimulatorService") at(gui) simulator:SetDeviceAsync("notched") local during = at(gui) simulator:StopSimulationAsync() return during, at(gui)`, "0,0 750x311 | 0,0 1280x662"],
  ["TweenPosition refuses to interrupt unless told to", `local first, second = box:TweenPosition(px(50, 0), nil, nil, 0.05), box:TweenPosition(px(9, 9)) task.wait(0.15) return first, second, at(box)`, "true | false | 50,0 400x300"],
]));
