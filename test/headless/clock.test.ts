import { expect, test } from "bun:test";
import { HeadlessWindow } from "../../src/headless/session/window.ts";

test("waits, os.clock, os.time and tick all follow the window's clock, and stand still with it", async () => {
  const lines = [];
  const window = await HeadlessWindow.open({
    services: [],
    name: "Clock",
    placeId: 0,
    onOutput: ({ text }) => lines.push(text),
    onCrash: console.error,
  });
  window.clock.pause();
  const source = `local clock, time, ticked = os.clock(), os.time(), tick()
    print("waiting")
    local waited = task.wait(3)
    print(math.round(waited), math.round(os.clock() - clock), math.abs(os.time() - time - 3601) <= 1, math.round(tick() - ticked))`;
  const ended = window.edit.ask("runScript", "probe", source);
  await window.edit.ask("waits");
  window.clock.step(2000);
  await window.edit.ask("waits");
  expect(lines).toEqual(["waiting"]);
  window.clock.step(3_599_000);
  window.clock.resume();
  await ended;
  expect(lines).toEqual(["waiting", "3601 3601 true 3601"]);
  await window.close();
});
