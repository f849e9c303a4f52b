// https://create.roblox.com/docs/reference/engine/classes/AssetService
import { define } from "../define";
import { loadModel } from "../InsertService/assets";

define("AssetService", {
  approximated: { LoadAssetAsync: (_, id) => loadModel(id, "AssetService", "LoadAssetAsync") },
});
