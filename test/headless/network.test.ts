import { afterAll, expect, test } from "bun:test";
import { enginePass } from "../../src/config/proofs.ts";
import { freePort } from "../support/hub.ts";
import { sharedWindow } from "./engine.ts";

const { shared, shown, returns, throws } = sharedWindow();

const echo = {
  hostname: "127.0.0.1",
  async fetch(request, server) {
    if (server.upgrade(request)) return;
    const headers = { "X-Headless": request.headers.get("x-rbx-engine") ?? "none" };
    return new Response(await request.bytes(), { status: request.url.endsWith("/missing") ? 404 : 200, headers });
  },
  websocket: { message: (socket, text) => void socket.send(`${text}!`) },
};
const server = Bun.serve({ ...echo, port: freePort() });
afterAll(() => server.stop(true));

const HTTP = `local h, url = game:GetService("HttpService"), "http://127.0.0.1:${server.port}"`;

returns([
  [
    "a request carries any bytes",
    `${HTTP} local r = h:RequestAsync({ Url = url, Method = "POST", Body = "\\0\\255" }) return r.Success, r.Body == "\\0\\255"`,
    "true | true",
  ],
  [
    "a status outside 2xx is no error",
    `${HTTP} local r = h:RequestAsync({ Url = url .. "/missing" }) return r.Success, r.StatusCode`,
    "false | 404",
  ],
  [
    "a WebSocket opens, answers and closes",
    `${HTTP} local s = h:CreateWebStreamClient("WebSocket", { Url = url }) s.Opened:Wait() s:Send("é") local got = s.MessageReceived:Wait() s:Close() return got, s.ConnectionState.Name, studio.counters().sockets`,
    "é! | Closed | 0",
  ],
]);

throws([
  [`${HTTP} h:RequestAsync({ Url = url, Headers = { Host = "x" } })`, 'Header "Host" is not allowed'],
  [`${HTTP} h:RequestAsync({ Url = url, Body = "x" })`, "cannot have a body"],
  [`${HTTP} h:PostAsync(url, string.rep("x", 1024000))`, "Post data too large"],
  [`${HTTP} h:GetAsync("http://127.0.0.1:${freePort()}")`, "HttpError: ConnectFail"],
]);

test("only traffic for the hub names the engine's listener", async () => {
  const hub = Bun.serve({ ...echo, port: shared.hub.port });
  const header = (port) =>
    shown(`${HTTP} return h:RequestAsync({ Url = "http://127.0.0.1:${port}" }).Headers["x-headless"]`);
  expect(await header(server.port)).toBe("none");
  const listener = `http://127.0.0.1:${JSON.parse(decodeURIComponent(await header(hub.port))).port}`;
  await hub.stop(true);

  const path = `${shared.hub.project}/stolen.rbxl`;
  const body = JSON.stringify({ action: "save", path });
  const authorization = `Bearer ${enginePass(shared.hub.token, Number(new URL(listener).port))}`;
  for (const headers of [{}, { authorization: "Bearer wrong" }, { authorization, origin: "http://127.0.0.1" }]) {
    expect((await fetch(listener, { method: "POST", body, headers })).status).toBe(401);
  }
  expect(await Bun.file(path).exists()).toBe(false);
});

test("game scripts need HttpEnabled, and clients have no HTTP", async () => {
  const viaScript = `local s = Instance.new("Script")
    s.Source = [[${HTTP} script:SetAttribute("Said", select(2, pcall(h.GetAsync, h, url)))]]
    s.Parent = workspace s.AttributeChanged:Wait() return s:GetAttribute("Said")`;
  await shown("studio.play()");
  expect(await shown(viaScript, "server")).toContain("Http requests are not enabled");
  expect(await shown(`${HTTP} return pcall(h.GetAsync, h, url)`, "client")).toContain(
    "only be executed by game server",
  );
  await shown("studio.stop()");
});
