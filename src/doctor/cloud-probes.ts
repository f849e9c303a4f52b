/** Luau whose result or error is the same on any faithful engine. None touches the place, data stores or the web. */
export const PROBES: Record<string, string> = {
  "a new part's defaults":
    'local part = Instance.new("Part") return part.Size, part.Color, part.Material, part.Anchored, part.TopSurface',
  "a new label's defaults":
    'local label = Instance.new("TextLabel") return label.Text, label.TextSize, label.Size, label.BackgroundColor3',
  "a new humanoid's defaults":
    'local it = Instance.new("Humanoid") return it.WalkSpeed, it.MaxHealth, it.JumpHeight, it.RigType',
  "default names":
    'return Instance.new("WedgePart").Name, Instance.new("StringValue").Name, Instance.new("ModuleScript").Name',
  "the error for an unknown member": 'return Instance.new("Part").Nothing',
  "the error for a wrong type": 'Instance.new("Part").Size = 1',
  "the error for a read-only property": 'Instance.new("Part").ClassName = "Model"',
  "the error for an unknown class": 'return Instance.new("Nothing")',
  "the error for an unknown service": 'return game:GetService("Nothing")',
  "the error for an unknown enum item": "return Enum.Material.Nothing",
  "the error for a destroyed instance's parent":
    'local it = Instance.new("Folder") it:Destroy() it.Parent = Instance.new("Folder")',
  "the error for a circle of parents": 'local a = Instance.new("Folder") a.Parent = Instance.new("Folder", a)',
  "a part's size is limited": 'local part = Instance.new("Part") part.Size = Vector3.new(0, 1, 1e4) return part.Size',
  "a part's colour has 8 bits":
    'local part = Instance.new("Part") part.Color = Color3.new(0.1, 0.2, 0.3) return part.Color:ToHex(), part.BrickColor',
  "orientation follows CFrame":
    'local part = Instance.new("Part") part.CFrame = CFrame.Angles(0.5, 1, 0) return part.Orientation',
  "a part's mass":
    'local part = Instance.new("Part") part.Material = Enum.Material.Wood return math.round(part:GetMass() * 1000)',
  "a model's bounding box":
    'local model = Instance.new("Model") Instance.new("Part", model) Instance.new("Part", model).Position = Vector3.one return model:GetBoundingBox()',
  "a long name is cut": 'local it = Instance.new("Folder") it.Name = string.rep("a", 200) return #it.Name',
  "attribute names": 'Instance.new("Folder"):SetAttribute("a b", 1)',
  "a clone points into itself":
    'local model = Instance.new("Model") model.PrimaryPart = Instance.new("Part", model) local copy = model:Clone() return copy.PrimaryPart.Parent == copy',
  "children keep their order":
    'local it = Instance.new("Folder") for _, name in { "b", "a", "c" } do Instance.new("Folder", it).Name = name end return unpack(it:GetChildren())',
  "a bindable copies tables":
    'local it = Instance.new("BindableFunction") it.OnInvoke = function(given) return given end local sent = { 1, a = 2 } local back = it:Invoke(sent) return back == sent, back[1], back.a',
  "JSON of an empty table, a fraction and infinity":
    'return game:GetService("HttpService"):JSONEncode({ {}, 0.1, math.huge })',
  "datatypes as text":
    "return UDim2.new(0.5, 1, 0, 2), NumberRange.new(1, 2), CFrame.identity, Enum.KeyCode.A, BrickColor.new(21)",
  "typeof and type":
    "return typeof(Vector3.zero), type(CFrame.identity), typeof(Enum.Material), typeof(workspace.ChildAdded)",
  easing:
    'return math.round(1e4 * game:GetService("TweenService"):GetValue(0.3, Enum.EasingStyle.Bounce, Enum.EasingDirection.Out))',
  "a seeded Random": "return Random.new(1):NextInteger(1, 1e6)",
  "the order of spawn and defer":
    'local order = "" task.defer(function() order ..= "d" end) task.spawn(function() order ..= "s" end) order ..= "m" task.wait() return order',
};

/** A script that returns one line for each probe, in order. */
export const PROBE_SCRIPT: string = `local lines = {}
for _, probe in { ${Object.values(PROBES)
  .map((source) => `function() ${source} end`)
  .join(",\n")} } do
  local results = table.pack(pcall(probe))
  for index = 2, results.n do results[index] = tostring(results[index]) end
  local text = table.concat(results, " | ", 2, results.n)
  table.insert(lines, if results[1] then text else "error: " .. string.gsub(text, "^.-:%d+: ", ""))
end
return lines`;
