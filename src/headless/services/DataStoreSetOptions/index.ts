// https://create.roblox.com/docs/reference/engine/classes/DataStoreSetOptions
import * as values from "../../luau/model/values";
import { define } from "../define";

declare global {
  interface NodeState {
    metadata?: object;
  }
}

export const METADATA_MEMBERS = {
  GetMetadata: (options: Node): object => values.copy(options.metadata ?? {}),
  SetMetadata: (options: Node, metadata: object): void => {
    options.metadata = values.copy(metadata);
  },
};

define("DataStoreSetOptions", { modelled: METADATA_MEMBERS });
