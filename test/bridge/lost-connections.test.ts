import { afterEach, beforeEach, expect, test } from "bun:test";
import { startHub, textOf, until } from "../support/hub.ts";
import { counting, countOf } from "../support/place.ts";
import { openStudio } from "../support/studio.ts";

let hub;
let studio;
beforeEach(async () => {
  hub = await startHub();
  studio = await openStudio(hub);
});
afterEach(async () => {
  await studio.kill();
  await hub.close();
});

const queued = async () => (await hub.call("get_connected_instances")).instances[0].queue;

test("a write over /mcp that loses its connection while it is queued never runs", async () => {
  const headers = { "content-type": "application/json", accept: "application/json, text/event-stream" };
  const post = (method, params, more = {}) =>
    hub.fetch("/mcp", {
      method: "POST",
      body: JSON.stringify({ jsonrpc: "2.0", id: method, method, params }),
      headers,
      ...more,
    });
  const opened = await post("initialize", {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  });
  headers["mcp-session-id"] = opened.headers.get("mcp-session-id");
  const blocker = hub.call("run_code", { code: `repeat task.wait() until workspace:GetAttribute("Go")` });
  await until(async () => (await queued()) === 1);

  const connection = new AbortController();
  post(
    "tools/call",
    { name: "run_code", arguments: { code: counting("Dropped") } },
    { signal: connection.signal },
  ).catch(() => {});
  await until(async () => (await queued()) === 2);
  connection.abort();
  await until(async () => (await queued()) === 1, 10);
  await studio.person(`workspace:SetAttribute("Go", true)`);
  await blocker;
  await hub.call("run_code", { code: "" });
  expect(await countOf(studio, "Dropped")).toBe(0);
});

test("a program that takes the port from a killed hub is not believed, and is sent no call", async () => {
  const client = await hub.mcp();
  await client.callTool({ name: "run_code", arguments: { code: "" } });
  // The adapter starts a hub once, soon after it starts itself.
  await Bun.sleep(500);
  await hub.kill();
  const asked = [];
  const fetch = (request) => {
    asked.push(new URL(request.url).pathname);
    return Response.json({ ok: true });
  };
  const other = Bun.serve({ hostname: "127.0.0.1", port: hub.port, fetch });
  try {
    const result = await client.callTool({ name: "run_code", arguments: { code: counting("Lost") } });
    expect([result.isError, textOf(result)]).toEqual([true, expect.stringContaining("Another program holds port")]);
    expect(asked.filter((path) => path !== "/identity")).toEqual([]);
  } finally {
    await other.stop(true);
  }
});

test("one client's parallel writes keep their order when only some name the window", async () => {
  const client = await hub.mcp();
  await hub.kill();
  await hub.start();
  const append = (digit) => `workspace:SetAttribute("Order", (workspace:GetAttribute("Order") or "") .. "${digit}")`;
  const write = (digit) =>
    client.callTool({
      name: "run_code",
      arguments: { code: append(digit), instance_id: digit % 2 ? undefined : studio.id },
    });
  await Promise.all([1, 2, 3, 4, 5, 6].map(write));
  expect(await studio.person(`return workspace:GetAttribute("Order")`)).toBe("123456");
});
