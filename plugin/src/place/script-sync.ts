import type { Input, Output } from "../call";
import { pace } from "../pace";
import { namesOf } from "./ids";

const service = (): InstanceFileSyncService => game.GetService("InstanceFileSyncService");

export function hasScriptSync(): true | undefined {
  const [ok, synced] = pcall(() => service().GetAllInstances());
  return ok && !synced.isEmpty() ? true : undefined;
}

/** Calls `changed` when syncing starts or stops. An older Studio has no such service. */
export function watchScriptSync(changed: () => void): RBXScriptConnection[] {
  let isQueued = false;
  const queue = (): void => {
    if (isQueued) return;
    isQueued = true;
    task.defer(() => {
      isQueued = false;
      changed();
    });
  };
  const [ok, subscription] = pcall(() => service().StatusChanged.Connect(queue));
  return ok ? [subscription] : [];
}

/** Studio tells which instance a file belongs to, and not the other way round. */
export function syncedScripts({ files }: Input<"synced_scripts">): Output<"synced_scripts"> {
  return {
    scripts: files.mapFiltered((file) => {
      pace();
      const instance = service().GetSyncedInstance(file);
      return instance && { file, names: namesOf(instance) };
    }),
  };
}
