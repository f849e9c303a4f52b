import type { Operation } from "../../contract/operation.ts";
import type { Handler } from "../../hub/calls/context.ts";
import { Ownership } from "./ownership.ts";

/** Tells the plugin what Rojo syncs, so that it refuses a write which Rojo would undo. */
export function guarded(operation: Operation, handler?: Handler): Handler {
  return {
    ...handler,
    async run({ overrideRojo, ...input }, call) {
      const isInEdit = (input.target ?? "edit") === "edit";
      if (isInEdit && !overrideRojo) call.synced = (await Ownership.of(call))?.forPlugin();
      const { instance_id: _window, ...params } = input;
      return handler ? handler.run(input, call) : call.send(operation, params);
    },
  };
}
