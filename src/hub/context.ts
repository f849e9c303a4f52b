import type { Caller } from "../contract/caller.ts";
import type { Command } from "../contract/operation.ts";
import type { Hub } from "./hub.ts";
import type { Window } from "./window.ts";

/** What a handler may do during one call. */
export interface CallContext {
  readonly id: string;
  readonly caller: Caller;
  readonly hub: Hub;
  /** The config folder. */
  readonly home: string;
  /** Aborts when the caller cancels or disconnects. A caller's timeout leaves a started call running. */
  readonly signal: AbortSignal;
  /** The window that a `studio` operation was routed to. */
  readonly window: Window;
  /** Shown by `get_call_status`, and sent to MCP clients as progress. */
  progress(message: string): void;
  /**
   * Hands this call to the plugin, at most once, and resolves with its answer. `command` is the operation itself or
   * a piece of it.
   */
  send<Sent extends Command>(command: Sent, params: Sent["input"]["static"]): Promise<Sent["output"]["static"]>;
  /** Like `send`, for reads: any number of them may be made along the way. */
  read: CallContext["send"];
  /** Marks the point after which a `studio` operation changes something on the hub's side. Throws if cancelled. */
  begin(): void;
  /**
   * The person's answer, or undefined where the client cannot ask one. To ask, it ends this call and the client
   * makes it again with the answer, so nothing may be changed before it.
   */
  askPerson(question: string): boolean | undefined;
}

export interface Handler {
  name: string;
  run(input: Record<string, unknown>, call: CallContext): unknown;
  /** Makes the output from the plugin's answer to a write, when that arrives after its call was given up. */
  finishLate?(answer: unknown, where: Pick<CallContext, "window" | "home">): unknown;
}
