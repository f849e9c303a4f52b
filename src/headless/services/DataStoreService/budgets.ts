// How many data store requests a server may make. https://create.roblox.com/docs/cloud-services/data-stores/error-codes-and-limits

import * as place from "../../luau/model/place";
import * as tree from "../../luau/model/tree";
import * as output from "../../luau/output";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import { isForTool, plannedFailure, travel } from "../web/backend";

interface Budget {
  base: number;
  perPlayer: number;
  left?: number;
  countedAt?: number;
  queue: object[];
}

const QUEUE_LENGTH = 30;
/** Roblox gives no size for a new server's burst of requests, nor for what it can save up. */
const MINUTES_SAVED = 3;
const OUTAGE = "502: API Services rejected request with error. HTTP 500 (Internal Server Error)";
const DROP_CODES: Record<string, number | undefined> = {
  GetAsync: 301,
  SetAsync: 302,
  IncrementAsync: 303,
  UpdateAsync: 304,
  GetSortedAsync: 305,
  RemoveAsync: 306,
};

const perMinute = (base: number, perPlayer: number): Budget => ({ base, perPlayer, queue: [] });
const BUDGETS = {
  StandardRead: perMinute(60, 40),
  StandardWrite: perMinute(60, 40),
  StandardList: perMinute(5, 2),
  StandardRemove: perMinute(60, 40),
  RemoveVersionAsync: perMinute(5, 2),
  OrderedRead: perMinute(60, 40),
  OrderedWrite: perMinute(30, 5),
  OrderedList: perMinute(5, 2),
  OrderedRemove: perMinute(30, 5),
};
export type BudgetName = keyof typeof BUDGETS;

const OLDER_NAMES: Record<string, BudgetName | undefined> = {
  GetAsync: "StandardRead",
  GetVersionAsync: "StandardRead",
  OnUpdate: "StandardRead",
  SetIncrementAsync: "StandardWrite",
  UpdateAsync: "StandardWrite",
  ListAsync: "StandardList",
  GetSortedAsync: "OrderedList",
  SetIncrementSortedAsync: "OrderedWrite",
};
const budgetOf = (name: string): Budget => BUDGETS[OLDER_NAMES[name] ?? (name as BudgetName)];

function refill(budget: Budget): number {
  const rate = budget.base + budget.perPlayer * tree.objects(tree.children(place.service("Players")), "Player").size();
  const now = scheduler.now();
  const earned = ((now - (budget.countedAt ?? now)) * rate) / 60;
  budget.left = math.min((budget.left ?? math.huge) + earned, rate * MINUTES_SAVED);
  budget.countedAt = now;
  return budget.left;
}

export function requestsLeft({ Name }: Enum.DataStoreRequestType): number {
  return math.floor(
    math.min(refill(budgetOf(Name)), Name === "UpdateAsync" ? refill(BUDGETS.StandardRead) : math.huge),
  );
}

export function setRate({ Name }: Enum.DataStoreRequestType, base: number, perPlayer: number): void {
  if (Name === "OnUpdate" || Name === "UpdateAsync") error(`The rate limit of ${Name} cannot be configured`, 0);
  if (base < 0 || perPlayer < 0) error("A rate limit cannot be negative", 0);
  budgetOf(Name).base = base;
  budgetOf(Name).perPlayer = perPlayer;
}

function spend(budget: Budget, method: string, key: string): void {
  if (refill(budget) < 1 || budget.queue.size() > 0) {
    const code = DROP_CODES[method] ?? `${method}Throttle`;
    if (budget.queue.size() >= QUEUE_LENGTH)
      error(`${code}: ${method} request dropped. Request was throttled but queue was full.`, 0);
    output.write(
      "Warning",
      `DataStore request was added to queue. If request queue fills, further requests will be dropped. Key = ${key}`,
    );
    const ticket = { thread: coroutine.running() };
    budget.queue.push(ticket);
    while (refill(budget) < 1 || budget.queue[0] !== ticket) {
      task.wait(0.1);
      budget.queue = budget.queue.filter((each) => coroutine.status((each as typeof ticket).thread) !== "dead");
    }
    budget.queue.shift();
  }
  budget.left = (budget.left as number) - 1;
}

/** Waits as a request does, and throws what would stop it. With no budgets it is answered from the cache. */
export function storeRequest(method: string, budgets: BudgetName[], key = ""): void {
  if (session.role === "client") error("DataStore can't be accessed from client", 0);
  const failure = session.quirks.apiAccessOff
    ? "403: StudioAccessToApisNotAllowed: Can't write to DataStore from Studio because API access is not enabled."
    : plannedFailure("DataStoreService", method, OUTAGE);
  if (session.role === "server" && !isForTool()) for (const name of budgets) spend(BUDGETS[name], method, key);
  if (budgets.size() > 0 || failure !== undefined) travel();
  if (failure !== undefined) error(failure, 0);
}
