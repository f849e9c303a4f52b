import { dirname } from "node:path";
import type { WindowCall } from "../../hub/calls/context.ts";
import { Owners } from "../../rojo/owners.ts";

export type Ownership = Owners;

export const Ownership = {
  /** What Rojo syncs into the call's window. Undefined outside a Rojo project. */
  async of({ caller, window }: Pick<WindowCall, "caller" | "window">): Promise<Owners | undefined> {
    const built = window.engine?.isProject && window.engine.file;
    if (built) return Owners.ofBuilt(built, caller.project ?? dirname(built), caller);
    return caller.project === undefined ? undefined : Owners.around(caller.project, window.state.placeId, caller);
  },
};
