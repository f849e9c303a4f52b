import { expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { decode } from "fast-png";
import { useHub } from "../support/place.ts";

const rig = useHub({ start: false });
const file = (name) => join(rig.hub.project, name);

test("--screenshot draws with no hub, and replaces a file only when told", async () => {
  writeFileSync(file("out.png"), "mine");
  const refused = await rig.hub.cli(["headless", "--screenshot", "out.png"]);
  expect([refused.code, readFileSync(file("out.png"), "utf8")]).toEqual([1, "mine"]);
  expect((await rig.hub.cli(["headless", "--screenshot", "out.jpg"])).stderr).toContain(".png");
  const { code } = await rig.hub.cli(["headless", "--screenshot", "out.png", "--overwrite", "--device", "portrait"]);
  const { width, height } = decode(readFileSync(file("out.png")));
  expect([code, width, height]).toEqual([0, 375, 667]);
});

test("with --play it draws the player's last frame, also when the script fails", async () => {
  writeFileSync(
    file("cover.luau"),
    `local frame = Instance.new("Frame", Instance.new("ScreenGui", game.Players.Player1.PlayerGui))
     frame.Size, frame.BackgroundColor3 = UDim2.fromScale(1, 1), Color3.new(0, 0, 1) task.wait(0.1) error("late")`,
  );
  const { code } = await rig.hub.cli([
    "headless",
    "--run",
    "cover.luau",
    "--play",
    "--device",
    "phone",
    "--screenshot",
    "play.png",
  ]);
  expect([code, ...decode(readFileSync(file("play.png"))).data.slice(-3)]).toEqual([1, 0, 0, 255]);
});
