import type { Handlers } from "../../call";
import { getAssetIds } from "./asset-ids";
import { deserializeModel, insertModel, serializeModel } from "./models";

export const handlers: Handlers<"assets"> = {
  get_asset_ids: getAssetIds,
  insert_model: insertModel,
  serialize_model: serializeModel,
  deserialize_model: deserializeModel,
};
