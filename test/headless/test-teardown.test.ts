import { afterAll, expect, test } from "bun:test";
import { until } from "../support/hub.ts";
import { useHub } from "../support/place.ts";
import { pluginOf } from "./engine.ts";

const rig = useHub({ start: false });
const server = Bun.serve({
  hostname: "127.0.0.1",
  port: 0,
  fetch: (request, self) => void self.upgrade(request),
  websocket: { message() {} },
});
afterAll(() => server.stop(true));

const plugin = pluginOf(`if game:GetService("RunService"):IsEdit() then return end
  plugin.Unloading:Connect(function() print("unloading") end)
  local options = { Url = "ws://127.0.0.1:${server.port}" }
  game:GetService("HttpService"):CreateWebStreamClient(Enum.WebStreamClientType.WebSocket, options).Opened:Wait()
  print("opened")`);

test.each([false, true])("a playtest's plugin goes unwarned and its socket stays open: %p", async (isHard) => {
  const quirks = { noUnloadingInTests: isHard, testsLeakSockets: isHard, noWebSocket: false };
  const studio = await rig.open({ plugin, quirks, waitForWindow: false });
  await studio.person("studio.run()");
  await until(() => studio.output.includes("opened"));
  await studio.person("studio.stop()");
  const { sockets } = await studio.person("return studio.counters()");
  expect([studio.output.includes("unloading"), sockets]).toEqual([!isHard, isHard ? 1 : 0]);
});
