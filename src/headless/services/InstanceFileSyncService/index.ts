// https://create.roblox.com/docs/reference/engine/classes/InstanceFileSyncService
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";

/** By absolute path. Only a person can start syncing, so without one this stays empty. */
export const synced = new Map<string, Node>();

const syncedNodes = (): Node[] => [...synced].map(([, node]) => node);

define("InstanceFileSyncService", {
  modelled: {
    StatusChanged: FIRED,
    GetAllInstances: () => tree.objects(syncedNodes()),
    GetSyncedInstance: (_, path) => synced.get(path)?.object,
    GetStatus: (_, node) => Enum.InstanceFileSyncStatus[syncedNodes().includes(node) ? "SyncedAsRoot" : "NotSynced"],
  },
});
