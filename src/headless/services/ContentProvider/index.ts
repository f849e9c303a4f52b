// https://create.roblox.com/docs/reference/engine/classes/ContentProvider
import * as objects from "../../luau/model/object";
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";

const ASSET_PROPERTIES = ["Image", "Texture", "TextureID", "TextureId", "MeshId", "SoundId", "AnimationId", "Video"];
const fetched = new Set<string>();
const Status = Enum.AssetFetchStatus;

function assetsOf(item: unknown): string[] {
  if (typeIs(item, "string")) return [item];
  const ids: string[] = [];
  for (const node of tree.descendants(tree.nodeOf(item) ?? error("Unable to cast value to Object", 0), true)) {
    for (const name of ASSET_PROPERTIES) {
      const id = objects.member(node, name) && pcall(() => node.object[name as "Name"])[1];
      if (typeIs(id, "string") && id.find("^%a+://")[0] !== undefined) ids.push(id);
    }
  }
  return ids;
}

function fetch(service: Node, id: string): void {
  if (fetched.has(id)) return;
  fetched.add(id);
  tree.fire(service, `status ${id}`, Status.Success);
}

// Nothing is downloaded, and every asset counts as found.
define("ContentProvider", {
  approximated: {
    BaseUrl: { initial: "https://www.roblox.com/" },
    RequestQueueSize: { initial: 0 },
    AssetFetchFailed: FIRED,
    Preload: fetch,
    PreloadAsync: (service, items, callback) => {
      const lists = items.map(assetsOf);
      task.wait();
      for (const ids of lists) {
        for (const id of ids) {
          fetch(service, id);
          if (callback) task.spawn(callback, id, Status.Success);
        }
      }
    },
    GetAssetFetchStatus: (_, id) => (fetched.has(id) ? Status.Success : Status.None),
    GetAssetFetchStatusChangedSignal: (service, id) => tree.signal(service, `status ${id}`).public,
  },
});
