// What the local web services share: their records, the time that a request takes, and planned outages.

import * as gaps from "../../luau/gaps";
import * as host from "../../luau/host";
import * as json from "../../luau/json";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";

const LATENCY_SECONDS = 0.05;
const CLOSING_SECONDS = 0.5;

export const unixMilliseconds = (): number => host.call("now");
export const idText = (id: number): string => "%d".format(id);

/** Records of one kind, which the window keeps between playtests. `--data` keeps them too, unless the name starts with ~. */
export class Table<Row extends object> {
  constructor(readonly name: string) {}

  get(key: string): Row | undefined {
    const text = host.call("readRecord", this.name, key);
    return text === undefined ? undefined : (json.decode(text) as Row);
  }

  put(key: string, record: Row | undefined): void {
    host.call("writeRecord", this.name, key, record && json.encode(record));
  }

  keys(prefix = ""): string[] {
    return host.call("listKeys", this.name, prefix);
  }
}

/** The plugin's tools see the records as they are, whatever outage a test has planned. */
export const isForTool = (): boolean => gaps.callingScript()[0]?.sub(1, 12) === "user_Plugin.";

export function plannedFailure(
  service: ClassName,
  method: string,
  usual = "HTTP 500 (Internal Server Error)",
): string | undefined {
  const plan = isForTool() ? undefined : host.call("takeFailure", [`${service}:${method}`, method, service]);
  return plan && (plan.message ?? usual);
}

let lastArrival = 0;

export function travel(): void {
  if (isForTool()) {
    scheduler.awaitHost("nextTurn");
    return;
  }
  lastArrival = scheduler.now() + LATENCY_SECONDS;
  task.wait(LATENCY_SECONDS);
}

/** A request that has left a closing server still arrives. */
export function awaitRequests(): void {
  const deadline = scheduler.now() + CLOSING_SECONDS;
  // The answer to one may lead to the next.
  while (scheduler.now() <= math.min(lastArrival + LATENCY_SECONDS, deadline)) task.wait();
}

/** Yields as a request to Roblox does, and throws if a test has planned that. */
export function request(service: ClassName, method: string): void {
  const failure = plannedFailure(service, method);
  travel();
  if (failure !== undefined) error(failure, 0);
}

export function expectServer(what: string): void {
  if (session.role === "client") error(`${what} can only be called from the server`, 0);
}

export const userIdOf = (player: Node): number =>
  tree.isA(player, "Player") ? store.get(player, "UserId") : error("The instance is not a Player", 0);

function plain(value: unknown): unknown {
  if (typeIs(value, "Instance")) return value.Name;
  if (typeIs(value, "EnumItem")) return value.Name;
  return value;
}

/** Notes a call whose whole effect is on Roblox's servers, for `headless.calls`. */
export function logCall(method: string, fields: Record<string, unknown>): void {
  const call: Record<string, unknown> = { method };
  for (const [name, value] of pairs(fields)) call[name] = plain(value);
  host.call("logCall", json.encode(call));
}
