// https://create.roblox.com/docs/reference/engine/classes/BindableFunction

import * as tree from "../../luau/model/tree";
import * as values from "../../luau/model/values";
import * as scheduler from "../../luau/scheduler";
import * as tuples from "../../luau/tuples";
import { define } from "../define";

interface BoundCallback {
  body: Callback;
  context: ThreadContext;
}

type CallbackName = "OnInvoke" | "OnServerInvoke" | "OnClientInvoke";

declare global {
  interface NodeState extends Partial<Record<CallbackName, BoundCallback>> {}
}

/** Waits until the callback is set, and runs it as the script that set it. The results are those of pcall. */
export function invokeCallback(node: Node, name: CallbackName, args: Tuple): Tuple {
  let callback = node[name];
  while (!callback || scheduler.isStopped(callback.context)) {
    tree.signal(node, "callback set").public.Wait();
    callback = node[name];
  }
  return scheduler.callWith(callback.context, callback.body, args);
}

define("BindableFunction", {
  modelled: {
    Invoke: (node, args) => {
      const results = tuples.results(invokeCallback(node, "OnInvoke", tuples.map(args, values.copy)));
      return tuples.unpack(tuples.map(results, values.copy));
    },
  },
});
