import { afterEach, beforeEach, describe, expect, test } from "bun:test";
import { mkdirSync, rmSync } from "node:fs";
import { currentLogin } from "../../src/open-cloud/login/credentials.ts";
import { OAuthApp } from "../../src/open-cloud/login/oauth-app.ts";
import { readTokens, saveTokens, tokensPath } from "../../src/open-cloud/login/tokens.ts";
import { answer } from "../support/open-cloud.ts";
import { startRig } from "./rig.ts";

let rig;
beforeEach(async () => {
  rig = await startRig();
});
afterEach(() => rig.close());

describe("with a clock that is minutes behind Roblox's", () => {
  let address;
  let server;
  let onGrant;
  beforeEach(() => {
    let grants = 0;
    onGrant = undefined;
    const encoded = (part) => Buffer.from(JSON.stringify(part)).toString("base64url");
    const fetch = (request) => {
      if (request.url.endsWith("/revoke")) return new Response(null, { status: 204 });
      const now = Math.floor(Date.now() / 1000) + 600;
      const claims = { iss: `${address}/oauth/`, aud: "app", sub: "123", iat: now, nbf: now, exp: now + 900 };
      const id_token = `${encoded({ alg: "ES256" })}.${encoded(claims)}.c2ln`;
      onGrant?.();
      return Response.json({
        token_type: "Bearer",
        access_token: `access${++grants}`,
        refresh_token: `refresh${grants}`,
        id_token,
      });
    };
    server = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch });
    address = `http://127.0.0.1:${server.port}`;
  });
  afterEach(() => server.stop(true));

  async function logIn() {
    const app = new OAuthApp(address, "app", undefined);
    const { state, finish } = await app.authorize("http://localhost/callback");
    return [app, await finish(new URL(`http://localhost/callback?code=1&state=${state}`))];
  }

  test("login, refresh and a revocation answered with 204 all work", async () => {
    const [app, tokens] = await logIn();
    expect(await app.refresh(tokens)).toMatchObject({ user_id: 123, refresh_token: "refresh2" });
    await app.revoke(tokens);
  });

  test("a new refresh token that cannot be written is kept, and written later", async () => {
    const [, tokens] = await logIn();
    await saveTokens(rig.home, tokens);
    onGrant = () => {
      rmSync(tokensPath(rig.home));
      mkdirSync(tokensPath(rig.home));
    };
    await expect(currentLogin(rig.home, { apiBaseUrl: address }, "access1")).rejects.toThrow();
    rmSync(tokensPath(rig.home), { recursive: true });
    expect((await currentLogin(rig.home, { apiBaseUrl: address })).refresh_token).toBe("refresh2");
    expect(await Bun.file(tokensPath(rig.home)).json()).toEqual(readTokens(rig.home));
  });
});

test("a batch waits for x-ratelimit-reset when a 429 has no retry-after", async () => {
  const opens = rig.clock.now() + 20_000;
  rig.cloud.intercept.upload = () =>
    rig.clock.now() < opens ? answer(429, {}, { "x-ratelimit-reset": "20" }) : undefined;
  expect(await rig.call("upload_batch", await rig.batch(1))).toMatchObject({ uploaded: 1, waitedSeconds: 20 });
});

test("an operation that is done with a status and no error has failed, and is polled once", async () => {
  rig.cloud.intercept.poll = () => answer(200, { done: true, status: { code: 3, message: "The image is corrupt." } });
  expect((await rig.fail("upload_asset", await rig.single())).error.message).toContain("The image is corrupt.");
  expect(rig.cloud.count("poll")).toBe(1);
});

test.each([200, 204])("an empty %i is an empty page", async (status) => {
  rig.cloud.intercept.inventory = () => new Response(null, { status });
  expect(await rig.call("list_my_assets")).toMatchObject({ items: [] });
});

test("list_my_assets sends only types that Roblox has", async () => {
  expect((await rig.fail("list_my_assets", { assetTypes: "Model,Mesh" })).error.hint).toContain("MESH_PART");
  expect(rig.cloud.count("inventory")).toBe(0);
  await rig.call("list_my_assets", { assetTypes: "ClassicTShirt, meshpart" });
  expect(rig.cloud.requests.at(-1).url.searchParams.get("filter")).toBe(
    "inventoryItemAssetTypes=CLASSIC_TSHIRT,MESH_PART",
  );
});
