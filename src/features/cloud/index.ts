import { assetInfo, inventoryPage } from "../../open-cloud/assets.ts";
import { OpenCloud } from "../../open-cloud/client.ts";
import { searchStore } from "../../open-cloud/store.ts";
import type { Handlers } from "../handler.ts";
import { logIn, logOut } from "./login.ts";

export const handlers: Handlers<"cloud"> = {
  roblox_login: logIn,
  roblox_logout: (_input, call) => logOut(call.home, call.caller),
  get_asset_info: (input, call) => assetInfo(input, new OpenCloud(call)),
  list_my_assets: (input, call) => inventoryPage(input, new OpenCloud(call)),
  search_assets: (input, call) => searchStore(input, new OpenCloud(call)),
};
