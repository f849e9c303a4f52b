// https://create.roblox.com/docs/reference/engine/classes/ConfigService
import * as tree from "../../luau/model/tree";
import * as values from "../../luau/model/values";
import { define } from "../define";
import { expectServer, request } from "../web/backend";

declare global {
  interface NodeState {
    configuration?: Map<string, unknown>;
    isOutdated?: boolean;
  }
}

/** The configuration on Roblox's servers is missing, so these are all that there is. */
export const testingValues = new Map<string, unknown>();
const snapshots = new WeakSet<Node<unknown>>();

function change(_: Node, key: string, value?: unknown): void {
  if (value === undefined) testingValues.delete(key);
  else testingValues.set(key, values.copy(value));
  for (const snapshot of snapshots) {
    snapshot.isOutdated = true;
    tree.fire(snapshot, "UpdateAvailable");
  }
}

const snapshotAs = (method: string) => () => {
  expectServer(`ConfigService:${method}`);
  request("ConfigService", method);
  const snapshot = tree.create("ConfigSnapshot");
  snapshot.configuration = table.clone(testingValues);
  snapshots.add(snapshot);
  return snapshot.object;
};

define("ConfigService", {
  modelled: { SetTestingValue: change, ClearTestingValue: (service, key) => change(service, key) },
  approximated: {
    GetConfigAsync: snapshotAs("GetConfigAsync"),
    GetConfigForPlayerAsync: snapshotAs("GetConfigForPlayerAsync"),
  },
});
