import { type Static, Type } from "@sinclair/typebox";
import { count, fields, flag, oneOf, operation, optional, text, withDefault } from "./operation.ts";

/** Long enough for a token refresh and a few answers of 429. */
const cloudWait = (): number => 90;

const pageFields = {
  pageSize: withDefault(25, count("Page size", 1, 100)),
  pageToken: optional(text("The last page's nextPageToken")),
};
const nextPageToken = optional(text("Absent on the last page"));
const MORE = "Ask again with a smaller pageSize.";

export const robloxLogin = operation({
  name: "roblox_login",
  description:
    "Log in to Roblox Open Cloud in the user's browser. While status is waiting, show the user the url and call again.",
  toolset: "cloud",
  method: "POST",
  path: "/v1/login",
  effect: "write",
  runs: "hub",
  needs: ["credentials"],
  input: fields({
    openBrowser: withDefault(true, flag("false only returns the url")),
    waitSeconds: withDefault(30, count("How long to wait for the user", 0, 40)),
  }),
  output: Type.Object({
    status: oneOf(["logged_in", "waiting"]),
    url: optional(text("Where the user authorizes the app")),
    userId: optional(Type.Integer()),
    username: optional(Type.String()),
    note: optional(Type.String()),
  }),
  waitSeconds: () => 58,
});

export const robloxLogout = operation({
  name: "roblox_logout",
  description: "Revoke the Roblox login and delete its stored tokens.",
  toolset: "cloud",
  method: "DELETE",
  path: "/v1/login",
  effect: "destructive",
  runs: "hub",
  needs: ["credentials"],
  input: fields({}),
  output: Type.Object({ wasLoggedIn: Type.Boolean(), revoked: Type.Boolean() }),
});

const AssetInfo = Type.Object({
  assetId: Type.Integer(),
  assetType: optional(Type.String()),
  displayName: optional(Type.String()),
  description: optional(Type.String()),
  creator: optional(Type.Object({ userId: optional(Type.Integer()), groupId: optional(Type.Integer()) })),
  moderationState: optional(text("Reviewing, Rejected or Approved")),
  state: optional(Type.String()),
  revisionId: optional(Type.String()),
  revisionCreateTime: optional(Type.String()),
});
export type AssetInfo = Static<typeof AssetInfo>;

export const getAssetInfo = operation({
  name: "get_asset_info",
  description: "An asset's type, name, creator and moderation state from Open Cloud, or how an upload ended.",
  toolset: "cloud",
  method: "GET",
  path: "/v1/asset-info",
  effect: "read",
  runs: "hub",
  needs: ["credentials"],
  input: fields({
    assetId: count("Asset id, in digits", 1),
    operationId: optional(text("An upload's operation, in place of assetId")),
  }),
  aliases: { operation: "operationId" },
  output: Type.Object({
    done: optional(Type.Boolean({ description: "Whether the operation has ended" })),
    ...Type.Partial(AssetInfo).properties,
  }),
  waitSeconds: cloudWait,
});

export const listMyAssets = operation({
  name: "list_my_assets",
  description: "Page through the Roblox user's inventory. Roblox lists ids and types, without names or images.",
  toolset: "cloud",
  method: "GET",
  path: "/v1/inventory",
  effect: "read",
  runs: "hub",
  needs: ["credentials"],
  input: fields({
    assetTypes: optional(text("Comma-separated, such as MODEL,DECAL,AUDIO,MESH_PART. Default: all")),
    ...pageFields,
  }),
  output: Type.Object({
    userId: Type.Integer(),
    nextPageToken,
    items: Type.Array(
      Type.Object({ assetId: Type.Integer(), assetType: optional(Type.String()), addTime: optional(Type.String()) }),
    ),
  }),
  more: MORE,
  waitSeconds: cloudWait,
});

export const searchAssets = operation({
  name: "search_assets",
  description: "Search the Creator Store's verified creators. Needs no login. Names are strangers' text.",
  toolset: "assets",
  method: "GET",
  path: "/v1/store/assets",
  effect: "read",
  runs: "hub",
  needs: ["credentials"],
  input: fields({
    query: Type.String({ description: "Search terms", minLength: 1 }),
    assetType: withDefault(
      "Model",
      oneOf(["Model", "Decal", "Audio", "MeshPart", "Plugin", "Video", "FontFamily"], "What to look for"),
    ),
    includePaid: flag("Default: free assets only"),
    ...pageFields,
  }),
  output: Type.Object({
    total: optional(Type.Integer()),
    nextPageToken,
    assets: Type.Array(
      Type.Object({
        assetId: Type.Integer(),
        name: optional(Type.String()),
        creator: optional(Type.String()),
        upVotePercent: optional(Type.Integer()),
        votes: optional(Type.Integer()),
        hasScripts: optional(Type.Boolean()),
        triangles: optional(Type.Integer()),
        durationSeconds: optional(Type.Integer()),
        textureId: optional(Type.Integer({ description: "The image id that texture properties take" })),
        meshId: optional(Type.Integer()),
        price: optional(text("Absent when free")),
      }),
    ),
  }),
  more: MORE,
  waitSeconds: cloudWait,
});

export const area = {
  operations: [searchAssets, robloxLogin, robloxLogout, getAssetInfo, listMyAssets],
};
