import type { AREAS, AreaName } from "../contract/index.ts";
import type { InputOf, Operation, OutputOf } from "../contract/operation.ts";
import type { Handler, HubCall, WindowCall } from "../hub/calls/context.ts";

type Run<Declared extends Operation> = (
  input: InputOf<Declared>,
  call: Declared["runs"] extends "hub" ? HubCall : WindowCall,
) => OutputOf<Declared> | Promise<OutputOf<Declared>>;

/** An area's handlers in the hub, by tool name. The compiler refuses one that is missing or that nothing declares. */
export type Handlers<Name extends AreaName> = {
  [Declared in (typeof AREAS)[Name]["operations"][number] as Declared["runs"] extends "plugin"
    ? never
    : Declared["name"]]: Run<Declared> | { run: Run<Declared>; finishLate: Handler["finishLate"] };
};
