// https://create.roblox.com/docs/reference/engine/classes/DataStoreService
import * as host from "../../luau/host";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import session from "../../luau/session";
import { define } from "../define";
import { pagesOf } from "../Pages";
import { Table } from "../web/backend";
import { requestsLeft, setRate, storeRequest } from "./budgets";
import { checkName, type Entry } from "./entries";

export const USUAL_PAGE_SIZE = 50;
const STANDARD = "DataStore/";
const stores = new Map<string, Instance>();

function expectPublished(): void {
  if (session.quirks.dataStoresNeedPublishing && store.get(place.dataModel, "PlaceId") === 0)
    error("You must publish this place to the web to access DataStore.", 0);
}

function open(className: "DataStore" | "OrderedDataStore", name: string, scope: string): Instance {
  expectPublished();
  const id = `${className} ${scope.size()} ${scope}${name}`;
  let found = stores.get(id);
  if (!found) {
    const node = tree.create(className, name);
    const older = className === "DataStore" ? new Table<Entry>(`versions/${name}`) : undefined;
    node.shelf = { latest: new Table(`${className}/${name}`), older, scope, cache: new Map() };
    found = node.object;
    stores.set(id, found);
  }
  return found;
}

function describe(name: string): DataStoreInfo {
  const records = new Table<Entry>(STANDARD + name);
  let [CreatedTime, UpdatedTime] = [math.huge, 0];
  for (const { created, updated } of records.keys().mapFiltered((key) => records.get(key))) {
    CreatedTime = math.min(CreatedTime, created);
    UpdatedTime = math.max(UpdatedTime, updated);
  }
  return store.create("DataStoreInfo", undefined, { DataStoreName: name, CreatedTime, UpdatedTime }).object;
}

define("DataStoreService", {
  approximated: {
    GetDataStore: (_, name, scope = "global", options) => {
      checkName("DataStore name", name);
      const hasAllScopes = options && tree.isA(options, "DataStoreOptions") && store.get(options, "AllScopes");
      if (!hasAllScopes) checkName("Scope", scope);
      else if (scope !== "") error("The scope must be an empty string when AllScopes is true.", 0);
      return open("DataStore", name, scope);
    },
    GetGlobalDataStore: () => open("DataStore", "", "u"),
    GetOrderedDataStore: (_, name, scope = "global") => {
      checkName("DataStore name", name);
      checkName("Scope", scope);
      return open("OrderedDataStore", name, scope);
    },
    ListDataStoresAsync: (_, prefix?: string, size?: number, cursor?: string) => {
      expectPublished();
      const fetch = (): void => storeRequest("ListDataStoresAsync", ["StandardList"]);
      fetch();
      const names = host.call("listTables", STANDARD + (prefix ?? "")).map((name) => name.sub(STANDARD.size() + 1));
      const items = names.filter((name) => name > (cursor ?? "")).map(describe);
      return pagesOf("DataStoreListingPages", items, size || USUAL_PAGE_SIZE, fetch, (info) => info.DataStoreName);
    },
    GetRequestBudgetForRequestType: (_, kind) => requestsLeft(kind),
    SetRateLimitForRequestType: (_, kind, base, perPlayer) => setRate(kind, base, perPlayer),
  },
});
