// https://create.roblox.com/docs/reference/engine/classes/SerializationService
import * as host from "../../luau/host";
import * as casts from "../../luau/model/casts";
import * as rows from "../../luau/model/rows";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import { define } from "../define";

function checkCreatable(nodes: Node[], verb: string): void {
  for (const node of nodes) {
    const { name, service, notCreatable } = node.class;
    if (service || notCreatable)
      error(`Cannot ${verb} ${name}: services and non-creatable instances are not supported`, 0);
  }
}

define("SerializationService", {
  modelled: {
    SerializeInstancesAsync: (_, list) => {
      const [roots, seen] = [casts.nodes(list), new Set<Node>()];
      checkCreatable(roots, "serialize");
      const nodes = rows.gather(roots, (node) => {
        const isNew = !seen.has(node);
        seen.add(node);
        return isNew && rows.isArchivable(node);
      });
      return buffer.fromstring(scheduler.awaitHost("serialize", rows.write(nodes)));
    },
    DeserializeInstancesAsync: (_, bytes) => {
      scheduler.awaitHost("nextTurn");
      // This is one step, or another import could free these records before a node holds them.
      const [roots] = rows.read(host.call("deserialize", bytes, tree.batchesInUse()), new Map());
      checkCreatable(roots, "deserialize");
      return tree.objects(roots);
    },
  },
});
