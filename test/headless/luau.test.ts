import { describe, expect, test } from "bun:test";
import { sharedWindow } from "./engine.ts";

const { shared, person, shown, returns, throws } = sharedWindow({ quirks: { timeoutCascades: false } });
const ROUND = "local function r(v) return vector.floor(v * 1000 + vector.one / 2) / 1000 + vector.zero end";

describe("datatypes", () => {
  returns([
    [
      "typeof and type",
      "return typeof(Vector3.one), type(Vector3.one), typeof(CFrame.new()), type(CFrame.new()), typeof(game), type(game), typeof(Enum.Material.Neon)",
      "Vector3 | vector | CFrame | userdata | Instance | userdata | EnumItem",
    ],
    [
      "components are 32-bit",
      "return Vector3.new(0.1).X, Color3.new(0.1).R, UDim.new(0.1, 2.9).Offset",
      "0.10000000149011612 | 0.10000000149011612 | 2",
    ],
    [
      "vector maths",
      "return Vector3.new(3, 4, 0).Magnitude, Vector3.xAxis:Cross(Vector3.yAxis), Vector2.new(1, 2) * 2 + Vector2.one, Vector3.zero:Lerp(Vector3.one, 0.5)",
      "5 | 0, 0, 1 | 3, 5 | 0.5, 0.5, 0.5",
    ],
    [
      "a quarter turn to the left",
      `${ROUND} local c = CFrame.new(1, 2, 3) * CFrame.Angles(0, math.pi / 2, 0) return r(c.LookVector), r(c * Vector3.new(0, 0, -1)), r(c:Inverse() * Vector3.new(0, 2, 3))`,
      "-1, 0, 0 | 0, 2, 3 | 0, 0, -1",
    ],
    [
      "lookAt, straight down too",
      `${ROUND} return r(CFrame.lookAt(Vector3.zero, Vector3.xAxis).RightVector), r(CFrame.new(Vector3.yAxis, Vector3.zero).LookVector)`,
      "0, 0, 1 | 0, -1, 0",
    ],
    [
      "Angles is X times Y times Z",
      "return CFrame.Angles(1, 2, 3):FuzzyEq(CFrame.fromAxisAngle(Vector3.xAxis, 1) * CFrame.fromAxisAngle(Vector3.yAxis, 2) * CFrame.fromAxisAngle(Vector3.zAxis, 3))",
      "true",
    ],
    [
      "angles and axes survive a round trip in every order",
      `local random, worst = Random.new(1), 0
      for _ = 1, 50 do
        local c = CFrame.fromAxisAngle(random:NextUnitVector(), random:NextNumber(0, 6.28))
        worst = math.max(worst, c:AngleBetween(CFrame.fromAxisAngle(c:ToAxisAngle())))
        for _, order in Enum.RotationOrder:GetEnumItems() do
          local x, y, z = c:ToEulerAngles(order)
          worst = math.max(worst, c:AngleBetween(CFrame.fromEulerAngles(x, y, z, order)))
        end
      end
      return worst < 1e-4`,
      "true",
    ],
    [
      "CFrame:Lerp",
      "return CFrame.new():Lerp(CFrame.new(2, 0, 0) * CFrame.Angles(0, 1, 0), 0.5):FuzzyEq(CFrame.new(1, 0, 0) * CFrame.Angles(0, 0.5, 0))",
      "true",
    ],
    [
      "colours",
      `return Color3.fromHex("#f80"):ToHex(), Color3.fromHSV(1 / 3, 1, 1), BrickColor.new("Bright red").Number, BrickColor.new(Color3.new(1, 0, 0)), Color3.new(0, 0, 1):ToHSV()`,
      "ff8800 | 0, 1, 0 | 21 | Really red | 0.6666666865348816 | 1 | 1",
    ],
    [
      "equality is by value",
      "return UDim2.new(1, 2, 3, 4) == UDim2.new(1, 2, 3, 4), NumberSequence.new(1) == NumberSequence.new(1), NumberSequence.new(1) == NumberSequence.new(2), Content.none == Content.fromUri('a')",
      "true | true | false | false",
    ],
    [
      "text forms",
      "return UDim2.fromScale(1, 0.5), Faces.new(Enum.NormalId.Top, Enum.NormalId.Front), Axes.new(Enum.NormalId.Left), Enum.Material.Neon",
      "{1, 0}, {0.5, 0} | Top, Front | X | Enum.Material.Neon",
    ],
    [
      "DateTime",
      `local t = DateTime.fromIsoDate("2020-01-02T10:30:45Z") return t.UnixTimestamp, t:ToIsoDate(), t:ToUniversalTime().Hour, t:FormatUniversalTime("YYYY-MM-D", "en-us"), DateTime.fromUniversalTime(2020, 1, 2, 10, 30, 45) == t`,
      "1577961045 | 2020-01-02T10:30:45Z | 10 | 2020-01-2 | true",
    ],
    [
      "a seeded Random repeats and covers its range",
      "local a, seen = Random.new(5), {} for _ = 1, 200 do seen[a:NextInteger(1, 4)] = true end return #seen, Random.new(5):NextNumber() == Random.new(5):NextNumber(), Random.new(5):NextNumber() == Random.new(6):NextNumber()",
      "4 | true | false",
    ],
  ]);
  throws([
    ["return Vector3.one.Nope", "Nope is not a valid member of Vector3"],
    ["return Enum.Material.Nope", 'Nope is not a valid member of "Enum.Material"'],
    ["CFrame.new().X = 1", "X cannot be assigned to"],
    ["for _ in pairs(Color3.new()) do end", "table expected, got Color3"],
    ["NumberSequence.new({ NumberSequenceKeypoint.new(0, 1) })", "at least 2 keypoints"],
  ]);
});

describe("threads and code", () => {
  returns([
    [
      "spawn, defer and delay run in that order",
      "local s = '' task.delay(0, function() s ..= 'c' end) task.defer(function() s ..= 'b' end) task.spawn(function() s ..= 'a' end) task.wait(0.05) return s",
      "abc",
    ],
    [
      "a cancelled thread never runs",
      "local ran = false task.cancel(task.delay(0, function() ran = true end)) task.wait(0.05) return ran",
      "false",
    ],
    ["xpcall can yield", "return xpcall(function() task.wait() error('late', 0) end, string.upper)", "false | LATE"],
    [
      "loadstring names its chunk and reports bad syntax",
      `return select(2, pcall(loadstring("\\nerror('x')", "=mine"))), select(2, loadstring("x = = 1", "=mine"))`,
      "mine:2: x | mine:1: Expected identifier when parsing expression, got '='",
    ],
    [
      "a limit of the compiler is a compile error",
      `return select(2, loadstring("return " .. string.rep("(", 3000) .. "1" .. string.rep(")", 3000), "=deep"))`,
      "deep:1: Exceeded allowed recursion depth; simplify your expression to make the code compile",
    ],
    ["setfenv", "return setfenv(loadstring('return secret'), { secret = 7 })()", "7"],
    [
      "a module runs once, may yield, and keeps its value when edited",
      `local m = Instance.new("ModuleScript") m.Source = "task.wait() return {}" local first = require(m) m.Source = "return 2" return first == require(m)`,
      "true",
    ],
    [
      "require by path",
      `local m, c = Instance.new("ModuleScript"), Instance.new("ModuleScript") m.Source, c.Source = "return require('@self/Child') + 1", "return 1" c.Name, c.Parent = "Child", m return require(m)`,
      "2",
    ],
    [
      "tracebacks hold no frame of the engine",
      "local _, trace = xpcall(function() return game.Nope end, debug.traceback) return string.find(trace, 'engine'), string.find(trace, 'person:1') ~= nil",
      "nil | true",
    ],
    [
      "endless recursion is an error",
      "local function f() return f() + 1 end return (select(2, pcall(f)):match('stack overflow'))",
      "stack overflow",
    ],
    [
      "strings of any bytes and size cross to the host",
      `local s = string.rep("\\0\\255é", 2e6) local e = game:GetService("EncodingService") return buffer.tostring(e:Base64Decode(e:Base64Encode(buffer.fromstring(s)))) == s`,
      "true",
    ],
  ]);
  throws([
    [
      `local m = Instance.new("ModuleScript") m.Source = "x = = 1" require(m)`,
      "Requested module experienced an error while loading",
    ],
    [`local m = Instance.new("ModuleScript") m.Source = "" require(m)`, "did not return exactly one value"],
    ["require(123)", "needs Roblox Studio"],
  ]);

  test("an uncaught error reaches Output with its stack, and ScriptContext", async () => {
    const seen = await shown(`local seen
      game:GetService("ScriptContext").Error:Once(function(message, trace) seen = message .. "/" .. trace end)
      task.spawn(loadstring("local function inner() error('boom') end\\ninner()", "=Thing"))
      task.wait() return seen`);
    expect(seen).toBe("Thing:1: boom/Thing, line 1 - function inner\nThing, line 2\n");
    expect(shared.studio.output.slice(-5)).toEqual([
      "Thing:1: boom",
      "Stack Begin",
      "Script 'Thing', Line 1 - function inner",
      "Script 'Thing', Line 2",
      "Stack End",
    ]);
  });

  test.each([
    "while true do end",
    "while true do Instance.new('Part'):Destroy() end",
    "while true do pcall(function() while true do end end) end",
    "while true do pcall(string.find, string.rep('a', 50), string.rep('a*', 50) .. 'b') end",
  ])("`%s` times out, and its caller goes on", async (code) => {
    await person(`game:GetService("ScriptContext"):SetTimeout(0.1)`);
    const result = await shown(
      `return pcall(setfenv(loadstring([[${code}]]), setmetatable({}, { __index = getfenv() })))`,
    );
    await person(`game:GetService("ScriptContext"):SetTimeout(60)`);
    expect(result).toBe("false | Script timeout: exhausted allowed execution time");
  });

  test("a script can raise the limit for itself", async () => {
    await person(`game:GetService("ScriptContext"):SetTimeout(1)`);
    const busy = "local started = os.clock() repeat until os.clock() - started > 1.2";
    expect(await shown(`for _ = 1, 1e4 do end game.ScriptContext:SetTimeout(60) ${busy} return "done"`)).toBe("done");
  });

  test("work that defers itself without end leaves room for the rest", async () => {
    await person("_G.go = true local function again() if _G.go then task.defer(again) end end again()");
    expect(await shown("_G.go = false return 1")).toBe("1");
  });
});

describe("a zero byte in an interpolated string", () => {
  const codes = (expression) => `local n = tonumber("1") return table.concat({ (${expression}):byte(1, -1) }, " ")`;
  returns([
    ["between values", codes("`{n}\\0{n}`"), "49 0 49"],
    ["in each spelling", codes("`\\000\\x00\\u{0}\\00{n}\\010\\\\0`"), "0 0 0 0 49 10 92 48"],
    ["in a nested string", codes("`{`\\0{n}`}{#{ 1 }}\\0`"), "0 49 49 0"],
    ["is not seen in other strings", codes("'`\\0' .. [[`\\0]] --[[ ` ]] .. `{n}\\0`"), "96 0 96 92 48 49 0"],
  ]);
});
