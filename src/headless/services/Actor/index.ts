// Parallel code runs in series here, and nothing stops it from doing what is unsafe in parallel.

import * as tree from "../../luau/model/tree";
import * as values from "../../luau/model/values";
import * as signals from "../../luau/signal";
import * as tuples from "../../luau/tuples";
import { define } from "../define";

const bind = (actor: Node, topic: string, callback: Callback): RBXScriptConnection =>
  signals.connect(tree.signal(actor, `message ${topic}`), callback);

define("Actor", {
  modelled: {
    BindToMessage: bind,
    SendMessage: (actor, topic, message) => {
      const copy = tuples.map(message, values.copy);
      // The actor's scripts may not have started yet, so the message waits for the end of the frame.
      task.delay(0, () => tree.fireWith(actor, `message ${topic}`, copy));
    },
  },
  approximated: { BindToMessageParallel: bind },
});
