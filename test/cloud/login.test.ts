import { afterAll, afterEach, beforeAll, expect, test } from "bun:test";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { callbackPort, redirectUri } from "../../src/open-cloud/login/callback.ts";
import { loginStatus } from "../../src/open-cloud/login/status.ts";
import { freePort, startHub, tempFolder, until } from "../support/hub.ts";
import { png, startOpenCloud, writeSignedPolicy } from "../support/open-cloud.ts";
import { addOAuthServer, browse, CLIENT_SECRET } from "./oauth-server.ts";
import { confirmation } from "./rig.ts";

const port = freePort();
const browser = join(tempFolder(), "browser");
const cloud = await startOpenCloud();
const oauth = addOAuthServer(cloud, redirectUri(port));
const assetId = cloud.addAsset("Model", { userId: 123 });
const APP = { "x-roblox-oauth-client-id": "app", "x-roblox-oauth-client-secret": CLIENT_SECRET };
const QUIETLY = { openBrowser: false, waitSeconds: 0 };
const replies = [];
let hub: Awaited<ReturnType<typeof startHub>>;

async function call(tool, input = {}, headers = APP) {
  const reply = await (await hub.request(tool, input, { headers })).json();
  replies.push(reply);
  return reply;
}
const tokensFile = () => join(hub.home, "oauth-tokens.json");
const tokens = () => JSON.parse(readFileSync(tokensFile(), "utf8"));
const expire = () =>
  writeFileSync(tokensFile(), JSON.stringify({ ...tokens(), expires_at: new Date(0).toISOString() }));
const logIn = async (headers = APP) => browse((await call("roblox_login", QUIETLY, headers)).url);

beforeAll(async () => {
  writeFileSync(browser, '#!/bin/sh\nprintf %s "$1" > "$0.part" && mv "$0.part" "$0.url"\n', { mode: 0o755 });
  hub = await startHub({
    env: { ROBLOX_API_BASE_URL: cloud.url, RBX_STUDIO_MCP_LOGIN_PORT: String(port), BROWSER: browser },
  });
});

afterEach(async () => {
  await call("roblox_logout");
  oauth.declines = false;
  const files = readdirSync(hub.home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const written =
    JSON.stringify(replies) + files.map((file) => readFileSync(join(file.parentPath, file.name), "utf8")).join();
  expect([CLIENT_SECRET, ...oauth.issued].filter((secret) => written.includes(secret))).toEqual([]);
});

afterAll(async () => {
  await hub.close();
  await cloud.close();
});

test("the redirect URI is the one that users register", () => {
  expect(redirectUri(callbackPort({}))).toBe("http://localhost:44756/callback");
});

test.skipIf(process.platform !== "linux")(
  "login opens the browser, and ends when the user has authorized",
  async () => {
    const login = call("roblox_login");
    const url = await until(() => existsSync(`${browser}.url`) && readFileSync(`${browser}.url`, "utf8"));
    await browse(url);
    expect(await login).toEqual({ status: "logged_in", userId: 123, username: "builder", url });
    expect(statSync(tokensFile()).mode & 0o777).toBe(0o600);
  },
);

test("login returns its URL, with PKCE and state, and can be finished after the call", async () => {
  const { status, url } = await call("roblox_login", QUIETLY);
  expect(status).toBe("waiting");
  expect(Object.fromEntries(new URL(url).searchParams)).toEqual({
    client_id: "app",
    redirect_uri: `http://localhost:${port}/callback`,
    response_type: "code",
    scope: "openid profile asset:read asset:write user.inventory-item:read",
    state: expect.stringMatching(/^[\w-]{43}$/),
    code_challenge: expect.stringMatching(/^[\w-]{43}$/),
    code_challenge_method: "S256",
  });
  expect((await call("roblox_login", QUIETLY)).url).toBe(url);
  expect((await fetch(`${redirectUri(port)}?code=x&state=wrong`)).status).toBe(400);
  expect((await loginStatus(hub.home)).ok).toBe(false);

  expect(await browse(url)).toContain("Logged in");
  expect(await call("roblox_login", QUIETLY)).toMatchObject({ status: "logged_in", userId: 123 });
  expect(await loginStatus(hub.home)).toEqual({ ok: true, detail: expect.stringContaining("user 123 (builder)") });
  await expect(fetch(redirectUri(port))).rejects.toThrow();
});

test.each([
  ["a secret", APP],
  ["no secret", { "x-roblox-oauth-client-id": "public" }],
])("an app with %s can upload, list, refresh and revoke, also after a restart", async (name, headers) => {
  await logIn(headers);
  await hub.kill();
  await hub.start();
  expire();
  await writeSignedPolicy(hub.home, { allowed_roots: [hub.project] });
  writeFileSync(join(hub.project, "a.png"), png(name.length));
  const plan = await call("plan_upload", { filePath: "a.png", assetType: "Image" }, headers);
  expect((await call("upload_asset", confirmation(plan), headers)).assetId).toBe(cloud.uploads.at(-1).assetId);
  expect((await call("list_my_assets", {}, headers)).items[0].assetId).toBe(assetId);

  const { refresh_token } = tokens();
  expect(await oauth.provider.RefreshToken.find(refresh_token)).toBeDefined();
  expect(await call("roblox_logout", {}, headers)).toEqual({ wasLoggedIn: true, revoked: true });
  expect(await oauth.provider.RefreshToken.find(refresh_token)).toBeUndefined();
  expect(existsSync(tokensFile())).toBe(false);
  expect((await call("get_asset_info", { assetId }, headers)).error.code).toBe("login_required");
  expect(await call("roblox_logout", {}, headers)).toEqual({ wasLoggedIn: false, revoked: false });
});

test("concurrent calls share one refresh, whose tokens are saved before use", async () => {
  await logIn();
  expire();
  const before = oauth.refreshes;
  const wasSaved = [];
  cloud.intercept.asset = () =>
    void wasSaved.push(`Bearer ${tokens().access_token}` === cloud.requests.at(-1).headers.authorization);
  const infos = await Promise.all(Array.from({ length: 8 }, () => call("get_asset_info", { assetId })));
  cloud.intercept.asset = undefined;
  expect(infos.map((info) => info.assetId)).toEqual(Array(8).fill(assetId));
  expect([oauth.refreshes - before, wasSaved]).toEqual([1, Array(8).fill(true)]);
});

test("an access token that Roblox refuses early is refreshed, and a revoked app needs a new login", async () => {
  await logIn();
  await (await oauth.provider.AccessToken.find(tokens().access_token)).destroy();
  expect((await call("get_asset_info", { assetId })).assetId).toBe(assetId);

  await (await oauth.provider.RefreshToken.find(tokens().refresh_token)).destroy();
  expect(await logIn()).toContain("Logged in");
  await (await oauth.provider.RefreshToken.find(tokens().refresh_token)).destroy();
  expire();
  expect((await call("get_asset_info", { assetId })).error).toMatchObject({
    code: "login_required",
    hint: "Call roblox_login.",
  });
});

test("a caller with the wrong secret neither spoils the login nor is told that it was revoked", async () => {
  await logIn();
  expire();
  const wrong = { ...APP, "x-roblox-oauth-client-secret": "mistyped" };
  expect((await call("get_asset_info", { assetId }, wrong)).error.hint).toContain("ROBLOX_OAUTH_CLIENT_SECRET");
  expect((await call("get_asset_info", { assetId })).assetId).toBe(assetId);
  expect(await call("roblox_logout", {}, wrong)).toMatchObject({ error: { code: "upstream" }, revoked: false });
  expect(existsSync(tokensFile())).toBe(false);
});

test("tokens go to no other address than the one that issued them", async () => {
  await logIn();
  const other = await startOpenCloud();
  const headers = { ...APP, "x-roblox-api-base-url": other.url };
  expect((await call("get_asset_info", { assetId }, headers)).error.message).toContain(`is for ${cloud.url}`);
  expire();
  await call("list_my_assets", {}, headers);
  await call("roblox_login", QUIETLY, headers);
  await call("roblox_logout", {}, headers);
  expect(other.requests).toEqual([]);
  await other.close();
});

test("a declined login is reported, and the next one starts afresh", async () => {
  oauth.declines = true;
  expect(await logIn()).toContain("access_denied");
  expect((await call("roblox_login", QUIETLY)).error.message).toContain("access_denied");
  oauth.declines = false;
  expect(await logIn()).toContain("Logged in");
});

test("a damaged token file is named without being quoted, and a login replaces it", async () => {
  await logIn();
  writeFileSync(tokensFile(), readFileSync(tokensFile(), "utf8").replace('"access_token": "', '"access_token": '));
  expect((await call("get_asset_info", { assetId })).error.message).toEndWith("oauth-tokens.json is damaged.");
  expect(await logIn()).toContain("Logged in");
});

test("a missing app and a taken port say what to do", async () => {
  expect((await call("roblox_login", QUIETLY, {})).error.hint).toContain(redirectUri(port));
  using _squatter = Bun.listen({ hostname: "127.0.0.1", port, socket: { data() {} } });
  expect((await call("roblox_login", QUIETLY)).error.message).toContain(`port ${port}`);
});
