import { afterEach, beforeEach, expect, test } from "bun:test";
import { cloudAddress } from "../../src/open-cloud/login/address.ts";
import { answer } from "../support/open-cloud.ts";
import { departures, hasDocuments } from "../support/open-cloud-documents.ts";
import { type Rig, startRig } from "./rig.ts";

let rig: Rig;
beforeEach(async () => {
  rig = await startRig();
});
afterEach(() => rig.close());

test("get_asset_info gives one spelling for Roblox's two", async () => {
  for (const assetType of ["ASSET_TYPE_MESH_PART", "MeshPart"]) {
    const assetId = rig.cloud.addAsset(assetType, { groupId: 456 });
    expect(await rig.call("get_asset_info", { assetId })).toEqual({
      assetId,
      assetType: "MeshPart",
      displayName: "Existing",
      creator: { groupId: 456 },
      moderationState: "Approved",
      state: "Active",
      revisionId: "1",
    });
  }
  expect((await rig.fail("get_asset_info", { assetId: 5 })).error.code).toBe("not_found");
});

test("ids and types that are not plain never reach a path or a filter", async () => {
  for (const input of [{}, { assetId: 1, operationId: "a" }, { operationId: "../assets/1" }, { operationId: ".." }]) {
    expect((await rig.fail("get_asset_info", input)).error.code).toBe("invalid_argument");
  }
  expect((await rig.fail("list_my_assets", { assetTypes: "MODEL;badges=true" })).error.code).toBe("invalid_argument");
  expect(rig.cloud.requests).toEqual([]);
});

test("list_my_assets pages through the inventory of the key's user", async () => {
  const ids = ["Model", "Audio", "Model", "MESH_PART"].map((type) => rig.cloud.addAsset(type, { userId: 123 }));
  rig.cloud.addAsset("Model", { userId: 9 });
  const first = await rig.call("list_my_assets", { pageSize: 3 });
  expect(first.items.map(({ assetId }) => assetId)).toEqual(ids.slice(0, 3));
  expect(await rig.call("list_my_assets", { pageSize: 3, pageToken: first.nextPageToken })).toEqual({
    userId: 123,
    items: [{ assetId: ids[3], assetType: "MESH_PART" }],
  });
  const some = await rig.call("list_my_assets", { assetTypes: "audio, MeshPart" });
  expect(some.items.map(({ assetId }) => assetId)).toEqual([ids[1], ids[3]]);
});

test("search_assets sends no credentials, lists free assets by default, and pages", async () => {
  const purchasePrice = { currencyCode: "USD", quantity: { significand: 4990000000, exponent: -9 } };
  rig.cloud.store = [
    {
      asset: { id: 1, name: "Rock & roll", hasScripts: true, objectMeshSummary: { triangles: 12 }, textureId: null },
      creator: { name: "Studio" },
      voting: { upVotePercent: 90, voteCount: 10 },
    },
    { asset: { id: 2, name: "Rock & more" }, creator: null, creatorStoreProduct: { purchasePrice } },
    { asset: { id: 3, name: "Rock garden" } },
  ];
  const free = {
    assetId: 1,
    name: "Rock & roll",
    creator: "Studio",
    upVotePercent: 90,
    votes: 10,
    hasScripts: true,
    triangles: 12,
  };
  expect(await rig.call("search_assets", { query: "rock &" }, { caller: { apiKey: undefined } })).toEqual({
    total: 1,
    assets: [free],
  });
  const all = { query: "rock &", includePaid: true, pageSize: 1, assetType: "MeshPart" };
  const { nextPageToken } = await rig.call("search_assets", all);
  expect(await rig.call("search_assets", { ...all, pageToken: nextPageToken })).toEqual({
    total: 2,
    assets: [{ assetId: 2, name: "Rock & more", price: "4.99 USD" }],
  });
  expect(rig.cloud.requests.map(({ headers }) => headers["x-api-key"] ?? headers.authorization)).toEqual(
    Array(3).fill(undefined),
  );
});

test("a read is repeated after a short 429, and reports a long one", async () => {
  rig.cloud.intercept.search = (count) =>
    count === 2 ? undefined : answer(429, "", { "retry-after": count === 1 ? "1" : "450" });
  expect((await rig.call("search_assets", { query: "oak" })).total).toBe(1);
  expect((await rig.fail("search_assets", { query: "oak" })).error).toMatchObject({
    code: "rate_limited",
    hint: "Try again in 450 s.",
  });
});

test("a wrong or broken API key is named as the cause, and never repeated", async () => {
  for (const apiKey of ["wrong-key-1234", "wrong-key-1234\nsecond line"]) {
    const { error } = await rig.fail("get_asset_info", { assetId: 1 }, { caller: { apiKey } });
    expect(error.code).toBe("login_required");
    expect(JSON.stringify(error)).toContain("ROBLOX_API_KEY");
    expect(JSON.stringify(error)).not.toContain("wrong-key");
  }
});

test("plain http is accepted on loopback only", () => {
  expect(cloudAddress({})).toBe("https://apis.roblox.com");
  for (const address of [
    "http://localhost:9000",
    "http://127.0.0.1:9000",
    "http://[::1]:9000",
    "https://example.test/cloud",
  ]) {
    expect(cloudAddress({ apiBaseUrl: `${address}/` })).toBe(address);
  }
  for (const apiBaseUrl of [
    "http://example.test",
    "http://127.0.0.1.example.test",
    "https://a:b@example.test",
    "example.test",
  ]) {
    expect(() => cloudAddress({ apiBaseUrl })).toThrow("must be an https address");
  }
});

test.skipIf(!hasDocuments)("the stand-in notices requests that depart from Roblox's documents", () => {
  const at = (path) => new URL(path, rig.cloud.url);
  const form = (request) => [
    ["request", JSON.stringify(request)],
    ["fileContent", new Blob([])],
  ];
  expect(departures("POST", at("/assets/v1/assets"), form({ assetType: "Image" }))).toEqual([]);
  for (const request of [{ name: "x" }, { creationContext: {} }, { creationContext: { creator: { userId: true } } }]) {
    expect(departures("POST", at("/assets/v1/assets"), form(request))).toHaveLength(1);
  }
  for (const path of [
    "/assets/v2/assets/1",
    "/toolbox-service/v2/assets:search?searchCategoryType=Image",
    "/cloud/v2/users/1/inventory-items?limit=1",
  ]) {
    expect(departures("GET", at(path))).toHaveLength(1);
  }
});
