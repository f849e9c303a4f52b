// https://create.roblox.com/docs/reference/engine/classes/InsertService

import * as kinds from "../../luau/datatypes/kinds";
import * as host from "../../luau/host";
import { define } from "../define";
import { request } from "../web/backend";
import { loadModel } from "./assets";

const PAGE_SIZE = 21;

function search(_: Node, text: string, page: number): object[] {
  const all = host.call("listAssets") ?? kinds.needsStudio("Searching the Creator Store");
  if (page === undefined) error("Argument 2 missing or nil", 0);
  request("InsertService", "GetFreeModelsAsync");
  const found = all.filter(({ name }) => name.lower().find(text.lower(), 1, true)[0] !== undefined);
  const Results = found
    .filter((_, index) => index.idiv(PAGE_SIZE) === page)
    .map(({ id, name }) => ({ Name: name, AssetId: id, AssetVersionId: id, CreatorName: "" }));
  return [{ CurrentStartIndex: page * PAGE_SIZE + 1, TotalCount: found.size(), Results }];
}

define("InsertService", {
  approximated: {
    LoadAsset: (_, id) => loadModel(id, "InsertService", "LoadAsset"),
    GetFreeModels: search,
    GetFreeModelsAsync: search,
  },
});
