import { describe, expect, test } from "bun:test";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { pluginKey } from "../../src/config/secrets.ts";
import { OPERATIONS } from "../../src/contract/index.ts";
import { repository, runProcess, tempFolder, textOf, until } from "../support/hub.ts";
import { counting, countOf, useHub } from "../support/place.ts";

const bearer = (token) => ({ authorization: `Bearer ${token}` });

describe("credentials and origins", () => {
  const rig = useHub();

  test("every command route needs the token, and the plugin's key opens none of them", async () => {
    const routes = [
      ...OPERATIONS.map(({ method, path }) => [method, path]),
      ["POST", "/proxy"],
      ["GET", "/status"],
      ["POST", "/mcp"],
    ];
    for (const headers of [{}, bearer("wrong"), bearer(pluginKey(rig.hub.home))]) {
      for (const [method, path] of routes) {
        expect([path, (await fetch(rig.hub.url + path, { method, headers })).status]).toEqual([path, 401]);
      }
    }
    for (const [method, path] of [
      ["GET", "/request?context=1"],
      ["POST", "/response"],
      ["POST", "/plugin/hello"],
      ["GET", "/plugin/poll"],
      ["POST", "/plugin/frame"],
      ["GET", "/plugin/socket"],
    ]) {
      const upgrade = {
        upgrade: "websocket",
        connection: "upgrade",
        "sec-websocket-version": "13",
        "sec-websocket-key": `${"A".repeat(22)}==`,
      };
      const headers = path.endsWith("socket") ? upgrade : {};
      expect([path, (await rig.hub.fetch(path, { method, headers })).status]).toEqual([path, 401]);
    }
  });

  test("a foreign Origin or Host is refused before any work, with no CORS", async () => {
    const studio = await rig.open();
    const upgrade = {
      connection: "Upgrade",
      upgrade: "websocket",
      "sec-websocket-version": "13",
      "sec-websocket-key": "dGhlIHNhbXBsZSBub25jZQ==",
    };
    const asPlugin = { ...upgrade, ...bearer(pluginKey(rig.hub.home)) };
    const body = JSON.stringify({ code: counting("n") });
    for (const foreign of [
      { origin: "http://evil.example" },
      { origin: "null" },
      { origin: "http://127.0.0.1:1" },
      { host: `evil.example:${rig.hub.port}` },
    ]) {
      const responses = [
        await rig.hub.fetch("/v1/code", { method: "POST", body, headers: foreign }),
        await rig.hub.fetch("/v1/code", { method: "OPTIONS", headers: foreign }),
        await rig.hub.fetch("/identity", { headers: foreign }),
        await rig.hub.fetch("/plugin/socket", { headers: { ...asPlugin, ...foreign } }),
      ];
      for (const { status, headers } of responses)
        expect([status, headers.get("access-control-allow-origin")]).toEqual([403, null]);
    }
    expect(await countOf(studio, "n")).toBe(0);
  });

  test("the token never goes through a proxy named in the environment", async () => {
    let proxied = 0;
    const proxy = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: () => new Response(String(++proxied)) });
    const env = { HTTP_PROXY: proxy.url.href, http_proxy: proxy.url.href, NO_PROXY: "", no_proxy: "" };
    expect([(await rig.hub.cli(["call", "get_connected_instances"], { env })).code, proxied]).toEqual([0, 0]);
    proxy.stop(true);
  });

  test("read-only is enforced by the hub", async () => {
    const client = await rig.hub.mcp({ args: ["--read-only"] });
    const { tools } = await client.listTools();
    expect(tools.every(({ annotations }) => annotations.readOnlyHint)).toBe(true);
    expect(textOf(await client.callTool({ name: "run_code", arguments: { code: "" } }))).toContain("read-only");
    expect((await client.callTool({ name: "get_studio_mode" })).isError).toBeUndefined();
    const headers = { "x-rbx-read-only": "yes" };
    const proxied = await rig.hub.fetch("/proxy", {
      method: "POST",
      headers,
      body: '{"tool":"run_code","params":{"code":""}}',
    });
    expect([proxied.status, (await proxied.json()).error.code]).toEqual([403, "read_only"]);
  });
});

describe("the plain wire protocol", () => {
  const rig = useHub();
  const proxy = (body) => rig.hub.fetch("/proxy", { method: "POST", body: JSON.stringify(body) });

  test("/request, /response, /proxy and /status work with only a PlaceId", async () => {
    const headers = bearer(pluginKey(rig.hub.home));
    const poll = rig.hub.fetch("/request?context=1234", { headers });
    await until(async () => (await (await rig.hub.fetch("/status")).json()).instances[0]?.placeId === "1234");
    const call = { id: "abc", context: 1234, tool: "run_code", params: { command: "return 1" } };
    const answer = proxy(call);
    const command = await (await poll).json();
    expect(command).toMatchObject({ tool: "run_code", params: { code: "return 1" } });
    await rig.hub.fetch("/response", {
      method: "POST",
      headers,
      body: JSON.stringify({ id: command.id, result: "one" }),
    });
    expect(await (await answer).json()).toEqual({ id: "abc", result: "one" });
    expect(await (await proxy(call)).json()).toEqual({ id: "abc", result: "one" });
    expect((await (await proxy({ ...call, id: "b", params: { cod: "" } })).json()).error.hint).toContain(
      "Nearest: code",
    );
    expect((await (await proxy({ ...call, id: "c", context: "99" })).json()).error.code).toBe("no_window");
  });

  test("a socket that sends malformed JSON is closed, and the hub goes on", async () => {
    const socket = new WebSocket(`ws://127.0.0.1:${rig.hub.port}/plugin/socket`, {
      headers: bearer(pluginKey(rig.hub.home)),
    });
    socket.onopen = () => socket.send("{oops");
    await new Promise((resolve) => socket.addEventListener("close", resolve));
    expect((await rig.hub.fetch("/status")).status).toBe(200);
  });
});

describe("/mcp", () => {
  const rig = useHub();

  async function connect(headers = {}, query = "") {
    const client = new Client({ name: "test", version: "1" });
    const requestInit = { headers: { ...bearer(rig.hub.token), ...headers } };
    await client.connect(new StreamableHTTPClientTransport(new URL(`${rig.hub.url}/mcp${query}`), { requestInit }));
    return client;
  }

  test("serves the same tools, with a caller of its own for each session", async () => {
    const [one, two] = await Promise.all([rig.open({ placeId: 1 }), rig.open({ placeId: 2 })]);
    const [pinned, free, reader] = [
      await connect({ "x-rbx-place-id": "2" }),
      await connect(),
      await connect({ "x-rbx-read-only": "true" }, "?toolsets=core"),
    ];
    expect(await free.listTools()).toEqual(await (await rig.hub.mcp()).listTools());
    const write = (client, input) =>
      client.callTool({ name: "run_code", arguments: { code: counting("n"), ...input } });
    await write(pinned);
    await write(free, { instance_id: one.id });
    await write(free);
    expect(textOf(await write(reader, { instance_id: one.id }))).toContain("read-only");
    expect((await reader.listTools()).tools).toHaveLength(8);
    expect([await countOf(one, "n"), await countOf(two, "n")]).toEqual([2, 1]);
    await Promise.all([pinned, free, reader].map((client) => client.close()));
  });

  // The other scenarios need fixture tools, prompts or resources, which this server does not have.
  test.each(["server-initialize", "ping", "tools-list", "server-sse-multiple-streams", "dns-rebinding-protection"])(
    "passes the conformance scenario %s",
    async (scenario) => {
      // The suite cannot send a token. This adds it, and passes any Host or Origin but its own through.
      const relay = Bun.serve({
        hostname: "127.0.0.1",
        port: 0,
        fetch(request) {
          const headers = Object.fromEntries(request.headers);
          for (const name of ["host", "origin"])
            headers[name] &&= headers[name].replace(`:${relay.port}`, `:${rig.hub.port}`);
          if (!headers.origin) delete headers.origin;
          return rig.hub.fetch("/mcp", { method: request.method, headers, body: request.body });
        },
      });
      const suite = join(repository, "node_modules", ".bin", "conformance");
      const args = ["server", "--url", `http://127.0.0.1:${relay.port}/mcp`, "--scenario", scenario];
      const { code, stdout } = await runProcess([process.execPath, suite, ...args], { cwd: tempFolder() });
      relay.stop(true);
      expect([code, stdout]).toEqual([0, expect.stringMatching(/Passed: ([1-9])\/\1, 0 failed/)]);
    },
  );
});
