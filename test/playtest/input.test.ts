import { beforeAll, describe, expect, test } from "bun:test";
import { until } from "../support/hub.ts";
import { useHub } from "../support/place.ts";

const rig = useHub();
let studio;

const BUILD = `
local function add(className, name, parent, properties)
  local made = Instance.new(className)
  made.Name = name
  for key, value in properties or {} do made[key] = value end
  made.Parent = parent
  return made
end
local shop = add("ScreenGui", "Shop", game.StarterGui)
add("TextButton", "Buy", shop, { Position = UDim2.fromOffset(300, 200), Size = UDim2.fromOffset(100, 40) })
add("TextButton", "Hidden", shop, { Visible = false })
add("TextBox", "Search", shop, { Position = UDim2.fromOffset(300, 100), Size = UDim2.fromOffset(100, 40) })
for name, position in { Lever = Vector3.new(6, 3, 6), FarLever = Vector3.new(0, 3, -90) } do
  local lever = add("Part", name, workspace, { Anchored = true, Position = position })
  add("ClickDetector", "ClickDetector", lever)
  add("ProximityPrompt", "Pull", lever, { HoldDuration = 0.1, ActionText = "Pull" })
end
add("Tool", "Wand", game.StarterPack, { RequiresHandle = false })
add("Script", "Game", game.ServerScriptService, { Source = [[
  local function note(what) return function() workspace:SetAttribute("Used", (workspace:GetAttribute("Used") or "") .. what) end end
  workspace.Lever.ClickDetector.MouseClick:Connect(note("click "))
  workspace.Lever.Pull.Triggered:Connect(note("pull "))
  game.Players.PlayerAdded:Wait().Backpack:WaitForChild("Wand").Activated:Connect(note("wand "))]] })
add("LocalScript", "Log", shop, { Source = [[
  local service = game:GetService("UserInputService")
  local function log(text) script:SetAttribute("Log", (script:GetAttribute("Log") or "") .. text .. " ") end
  service.InputBegan:Connect(function(input) if input.KeyCode.Value > 0 then log(input.KeyCode.Name .. "+") end end)
  service.InputEnded:Connect(function(input) if input.KeyCode.Value > 0 then log(input.KeyCode.Name .. "-") end end)
  service.PointerAction:Connect(log)
  script.Parent.Buy.Activated:Connect(function() log("bought") end)]] })`;

beforeAll(async () => {
  studio = await rig.open();
  await studio.person(BUILD);
});

describe("send_input", () => {
  beforeAll(() => studio.call("start_stop_play", { mode: "play" }));
  const send = async (...actions) => (await studio.call("send_input", { actions })).done;
  const refusal = async (...actions) => (await studio.fail("send_input", { actions })).error;
  const SHOP = "game.Players.LocalPlayer.PlayerGui.Shop";
  const logged = async () =>
    (
      await studio.person(
        `local log = ${SHOP}.Log local text = log:GetAttribute("Log") or "" log:SetAttribute("Log", nil) return text`,
        "client",
      )
    ).trim();

  test("clicks a GUI element by its path, types, scrolls and waits for a condition", async () => {
    const done = await send(
      { action: "click", path: "StarterGui.Shop.Buy" },
      { action: "mouseDown", path: "StarterGui.Shop.Buy" },
      { action: "mouseUp" },
      { action: "scroll", amount: -1, position: [700, 400] },
      { action: "click", path: "StarterGui.Shop.Search" },
      { action: "text", text: "hi" },
      { action: "waitFor", code: `${SHOP}.Search.Text == "hi"` },
      { action: "click", position: [900, 100] },
    );
    expect(done.slice(0, 3)).toEqual(["click at [350, 278]", "mouseDown at [350, 278]", "mouseUp at [350, 278]"]);
    expect(await logged()).toBe("bought bought -1");
  });

  test.each([
    "Shop.Buy",
    "PlayerGui.Shop.Buy",
    'game:GetService("StarterGui").Shop.Buy',
    'game["StarterGui"].Shop.Buy',
  ])("%s means the button that the player sees", async (path) => {
    await send({ action: "click", path });
    expect(await logged()).toBe("bought");
  });

  test("a name that only ends in Gui does not stand for PlayerGui", async () => {
    expect((await refusal({ action: "click", path: "OtherGui.Shop.Buy" })).message).toContain('no child "OtherGui"');
    expect(await logged()).toBe("");
  });

  test("held keys are released at the end, after an error and on cancellation", async () => {
    const down = { action: "keyDown", key: "LeftShift" };
    await send(down, { action: "key", key: "q" });
    expect(await logged()).toBe("LeftShift+ Q+ Q- LeftShift-");
    expect(
      await studio.fail("send_input", { actions: [down, { action: "click", path: "StarterGui.Shop.Hidden" }] }),
    ).toMatchObject({
      error: { message: expect.stringContaining("Hidden is hidden") },
      done: ["keyDown LeftShift"],
    });
    expect(await logged()).toBe("LeftShift+ LeftShift-");
    const outcome = studio.fail(
      "send_input",
      { actions: [{ action: "key", key: "Q", seconds: 60 }] },
      { headers: { "idempotency-key": "held" } },
    );
    await until(logged);
    await rig.hub.call("cancel_call", { callId: "held" });
    expect([(await outcome).error.code, await logged()]).toEqual(["cancelled", "Q-"]);
  });

  test("a letter or a digit names its key", async () => {
    expect(await send(...["r", "0", "9"].map((key) => ({ action: "key", key })))).toEqual([
      "key R",
      "key Zero",
      "key Nine",
    ]);
    await logged();
  });

  test("a wrong action stops the call before any is played", async () => {
    const first = { action: "key", key: "Q" };
    expect((await refusal(first, { action: "key", key: "Spac" })).hint).toContain("Space");
    expect((await refusal(first, { action: "waitFor", code: "1 ==" })).message).toStartWith("actions[1]");
    expect(await logged()).toBe("");
  });

  test.each([
    [{ action: "text", text: "lost" }, "No TextBox has the focus"],
    [{ action: "equip", path: "Sword" }, "no tool named Sword"],
    [{ action: "prompt", path: "Workspace.FarLever" }, "its MaxActivationDistance is 10"],
    [{ action: "click", path: "Workspace.FarLever" }, "its MaxActivationDistance is 32"],
    [{ action: "waitFor", code: "false", seconds: 0.1 }, "still false after 0.1 s"],
    [{ action: "key", key: "Escape" }, "core action"],
  ])("%j cannot have worked, and says why", async (action, cause) => {
    expect((await refusal(action)).message).toContain(cause);
  });
});

describe("run_script_in_play_mode", () => {
  beforeAll(() => studio.call("start_stop_play", { mode: "stop" }));
  const code = 'return workspace:GetAttribute("Used")';

  test("plays its actions before its code: a ClickDetector, a prompt and a tool", async () => {
    const actions = [
      { action: "click", path: "Workspace.Lever" },
      { action: "prompt", path: "Workspace.Lever" },
      { action: "equip", path: "StarterPack.Wand" },
      { action: "click", position: [900, 300] },
    ];
    const { value, done } = await studio.call("run_script_in_play_mode", { actions, code });
    expect([value, done.slice(1, 3)]).toEqual(["click pull wand ", ["triggered Pull", "equipped Wand"]]);
  });

  test("checks its actions as send_input does, before the test starts", async () => {
    const { error } = await studio.fail("run_script_in_play_mode", { actions: [{ action: "wait", secs: 1 }], code });
    expect([error.code, error.message + error.hint]).toEqual(["invalid_argument", expect.stringContaining("seconds")]);
  });

  test("names the step that failed, and does not run the code", async () => {
    const actions = [
      { action: "wait", seconds: 30 },
      { action: "prompt", path: "Workspace.FarLever" },
    ];
    expect(await studio.fail("run_script_in_play_mode", { actions, code: "return 1" })).toMatchObject({
      verdict: "failed",
      value: null,
      done: ["wait"],
      error: { message: expect.stringContaining("actions[1]: Workspace.FarLever was not triggered") },
    });
  });
});
