import { beforeAll, describe, expect, test } from "bun:test";
import { until } from "../support/hub.ts";
import { useHub } from "../support/place.ts";

const rig = useHub();

describe("send_input", () => {
  let studio;
  beforeAll(async () => {
    studio = await rig.open({ standIns: ["input", "capture"] });
    const button = {
      className: "TextButton",
      name: "Buy",
      properties: { Position: [0, 300, 0, 200], Size: [0, 100, 0, 40] },
    };
    const hidden = { className: "TextButton", name: "Hidden", properties: { Visible: false } };
    await studio.call("edit_instances", {
      steps: [
        { action: "create", className: "ScreenGui", name: "Shop", parent: "StarterGui", children: [button, hidden] },
      ],
    });
    await studio.call("start_stop_play", { mode: "play" });
  });
  let seen = 0;
  async function events() {
    const log = (await studio.person('return studio.get("inputLog")')) ?? [];
    const fresh = log.slice(seen);
    seen = log.length;
    return fresh;
  }
  const keys = async () =>
    (await events()).map(
      (event) =>
        JSON.stringify(event).match(/"(W|A|Space|LeftShift)"/)?.[1] +
        (JSON.stringify(event).includes("true") ? "+" : "-"),
    );

  test("clicks a GUI element by its path, types, and walks", async () => {
    await studio.run(
      'local buy = game.Players.LocalPlayer.PlayerGui:WaitForChild("Shop").Buy buy.Activated:Connect(function() buy.Text = "Bought" end)',
      "client",
    );
    const actions = [
      { action: "click", path: "StarterGui.Shop.Buy" },
      { action: "text", text: "hi" },
      { action: "wait", seconds: 0.05 },
      { action: "walk", position: [8, 3, 6] },
    ];
    expect((await studio.call("send_input", { actions })).done).toEqual([
      "click at [350, 278]",
      "text",
      "wait",
      expect.stringContaining("walked to"),
    ]);
    expect((await events()).map(({ kind }) => kind)).toEqual(["move", "button", "button", "text"]);
    expect(await studio.run("return game.Players.LocalPlayer.PlayerGui.Shop.Buy.Text", "client")).toBe("Bought");
    expect(
      await studio
        .run(
          "return (game.Players.LocalPlayer.Character.HumanoidRootPart.Position - Vector3.new(8, 3, 6)) * Vector3.new(1, 0, 1)",
          "client",
        )
        .then(({ Vector3 }) => Math.hypot(...Vector3)),
    ).toBeLessThanOrEqual(2);
  });

  test("held keys are released at the end, after an error and on cancellation", async () => {
    const down = { action: "keyDown", key: "LeftShift" };
    await studio.call("send_input", { actions: [down, { action: "key", key: "w" }] });
    expect(await keys()).toEqual(["LeftShift+", "W+", "W-", "LeftShift-"]);
    expect(
      await studio.fail("send_input", { actions: [down, { action: "click", path: "StarterGui.Shop.Hidden" }] }),
    ).toMatchObject({
      error: { message: expect.stringContaining("Hidden is hidden") },
      done: ["keyDown LeftShift"],
    });
    expect(await keys()).toEqual(["LeftShift+", "LeftShift-"]);
    const outcome = studio.fail(
      "send_input",
      { actions: [{ action: "key", key: "A", seconds: 60 }] },
      { headers: { "idempotency-key": "held" } },
    );
    await until(async () => (await keys()).length > 0);
    await rig.hub.call("cancel_call", { callId: "held" });
    expect([(await outcome).error.code, await keys()]).toEqual(["cancelled", ["A-"]]);
  });

  test("a letter or a digit names its key", async () => {
    const actions = ["e", "0", "1"].map((key) => ({ action: "key", key }));
    expect((await studio.call("send_input", { actions })).done).toEqual(["key E", "key Zero", "key One"]);
    await events();
  });

  test("what cannot have worked is an error", async () => {
    const refusal = async (...actions) => (await studio.fail("send_input", { actions })).error;
    expect((await refusal({ action: "key", key: "W" }, { action: "key", key: "Spac" })).hint).toContain("Space");
    expect(await events()).toEqual([]);
    await studio.person('studio.set("pathBlocked", true)');
    expect((await refusal({ action: "walk", position: [90, 3, 0], seconds: 0.3 })).message).toContain("studs short");
    await studio.person('studio.set("minimised", true)');
    expect((await refusal({ action: "key", key: "W" })).message).toContain("minimised");
  });
});

test("a headless window says that input needs Studio", async () => {
  const studio = await rig.open();
  await studio.call("start_stop_play", { mode: "play" });
  expect((await studio.fail("send_input", { actions: [{ action: "walk", position: [1, 1, 1] }] })).error.code).toBe(
    "needs_studio",
  );
});
