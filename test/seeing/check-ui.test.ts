import { beforeAll, describe, expect, test } from "bun:test";
import { useHub } from "../support/place.ts";
import { shop } from "./shop.ts";

const rig = useHub();
const SHOP = "game.StarterGui.Shop";
const brief = ({ findings }) =>
  findings.map(
    ({ problem, path, on }) => `${problem} ${path.replace(/.*Shop\./, "")} ${on.map(({ device }) => device)}`,
  );
const SIX = [
  "off_screen Panel phone",
  "text_cut Panel.Title phone,tablet,desktop",
  "text_too_small Panel.Terms phone,tablet,desktop",
  "buttons_overlap Panel.Buy phone,tablet,desktop",
  "button_too_small Panel.Close phone,tablet",
  "low_contrast Panel.Price phone,tablet,desktop",
];

// With a screen, as in Studio, the plugin reads the GUI. Without one, the engine hands it over.
describe.each([
  ["through the plugin", ["capture"]],
  ["headless", []],
])("%s", (_, standIns) => {
  let studio;
  beforeAll(async () => {
    studio = await rig.open({ standIns });
  });

  test("finds a shop's six flaws, and none once it is mended", async () => {
    await studio.person(shop(true));
    const flawed = await studio.call("check_ui");
    expect(brief(flawed)).toEqual(SIX);
    expect(flawed.findings[0].on).toEqual([
      { device: "phone", rectangle: [-16, 77, 700, 280], detail: "17 px past the left, 17 px past the right" },
    ]);
    expect([flawed.findings[3].other, flawed.hidden]).toEqual([`${SHOP}.Panel.Sell`, [`${SHOP}.Thanks`]]);
    await studio.person(shop(false));
    expect(await studio.call("check_ui")).toMatchObject({ findings: [], total: 0, checked: 7 });
  });

  test("checks a hidden element by its path, and leaves it hidden", async () => {
    const found = await studio.call("check_ui", { path: "StarterGui.Shop.Thanks", devices: ["console"] });
    expect([brief(found), await studio.person("return game.StarterGui.Shop.Thanks.Visible")]).toEqual([
      ["off_screen Thanks console"],
      false,
    ]);
    expect((await studio.fail("check_ui", { path: "Workspace" })).error.message).toContain("no ScreenGui");
  });

  test("in a playtest it checks the player's copy, as scripts have changed it", async () => {
    await studio.call("start_stop_play", { mode: "play" });
    await studio.run(
      `local gui = game.Players.LocalPlayer.PlayerGui:WaitForChild("Shop")
       gui.IgnoreGuiInset = true
       local coins = gui.Panel.Buy:Clone() coins.Position = UDim2.fromOffset(8, 8) coins.Parent = gui
       local cover = Instance.new("Frame", gui.Panel) cover.Position, cover.Size = UDim2.fromOffset(220, 120), UDim2.fromOffset(140, 50)`,
      "client",
    );
    const found = await studio.call("check_ui", { path: "StarterGui.Shop", devices: ["desktop"] });
    expect([found.source, brief(found)]).toEqual([
      "client-1",
      ["under_top_bar Buy desktop", "button_covered Panel.Sell desktop"],
    ]);
    expect(found.findings[0].path).toBe("game.Players.Player1.PlayerGui.Shop.Buy");
    expect((await studio.call("check_ui", { target: "edit" })).total).toBe(0);
    await studio.call("start_stop_play", { mode: "stop" });
  });

  if (standIns.length > 0) return;

  test("a model reads it as a few lines", async () => {
    await studio.person(shop(true));
    const { content } = await (await rig.hub.mcp()).callTool({
      name: "check_ui",
      arguments: { instance_id: studio.id },
    });
    expect(content[0].text).toStartWith("6 problems in 7 elements of edit, on phone, tablet, desktop.");
    expect(content[0].text).toContain(
      `button_too_small ${SHOP}.Panel.Close\n  a finger needs 44x44 px: phone [524,87,24,24], tablet`,
    );
  });

  test("clicking Buy by its path spends the coins, on a phone", async () => {
    await studio.person(`${shop(false)}
      Instance.new("RemoteEvent", game.ReplicatedStorage).Name = "Buy"
      workspace:SetAttribute("Coins", 100)
      Instance.new("Script", game.ServerScriptService).Source =
        'game.ReplicatedStorage.Buy.OnServerEvent:Connect(function() workspace:SetAttribute("Coins", workspace:GetAttribute("Coins") - 30) end)'
      Instance.new("LocalScript", gui.Panel.Buy).Source = "script.Parent.Activated:Connect(function() game.ReplicatedStorage.Buy:FireServer() end)"`);
    await studio.call("start_stop_play", { mode: "play", device: "phone" });
    const size = 'return tostring(game.Players.LocalPlayer.PlayerGui:WaitForChild("Shop").AbsoluteSize)';
    expect(await studio.run(size, "client")).toBe("667, 317");
    await studio.call("send_input", {
      actions: ["Sell", "Buy"].map((name) => ({ action: "click", path: `StarterGui.Shop.Panel.${name}` })),
    });
    expect(await studio.run('task.wait(0.1) return workspace:GetAttribute("Coins")', "server")).toBe(70);
    await studio.call("start_stop_play", { mode: "stop" });
    expect(await studio.person('return game:GetService("StudioDeviceSimulatorService"):GetDeviceAsync()')).toBe(
      "default",
    );
  });
});
