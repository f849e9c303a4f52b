import * as environment from "../../luau/environment";
import * as host from "../../luau/host";
import * as rows from "../../luau/model/rows";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";

let realm: Realm | undefined;

/** The window's one plugin. */
export const plugins = {
  buttons: [] as Node[],

  load: (): void => {
    const list = host.call("pluginRows");
    if (!list) return;
    const root = tree.create("Plugin", "user_Plugin.rbxm");
    realm = environment.newRealm("plugin", true);
    realm.root = root;
    for (const each of rows.read(list, new Map())[0]) tree.move(each, root);
    for (const node of tree.descendants(root)) {
      if (!tree.isA(node, "Script") || store.get(node, "Disabled")) continue;
      const [context, chunk] = environment.prepareScript(realm, node);
      context.environment.plugin = root.object;
      if (chunk) scheduler.spawn(context, chunk);
    }
  },

  unload: (announce: boolean): void => {
    const loaded = realm;
    if (!loaded) return;
    if (announce) scheduler.run(() => tree.fire(loaded.root as Node, "Unloading"));
    realm = undefined;
    plugins.buttons = [];
    loaded.stopped = true;
  },
};
