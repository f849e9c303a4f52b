// What the three kinds of memory store share.
import * as json from "../../luau/json";
import session from "../../luau/session";
import * as tuples from "../../luau/tuples";
import { encoded, withoutYield } from "../DataStoreService/entries";
import { plannedFailure, type Table, travel, unixMilliseconds } from "../web/backend";

export interface Item {
  value: unknown;
  expires: number;
  sortKey?: number | string;
  priority?: number;
  /** Which read of a queue holds it, and until when. */
  read?: { id: string; hiddenUntil: number };
}

declare global {
  interface NodeState {
    memory?: Table<Item>;
    invisibleSeconds?: number;
  }
}

const [MAX_KEY, MAX_VALUE, MAX_EXPIRATION, MAX_COUNT] = [128, 32_768, 3_888_000, 200];

export const itemsOf = (node: Node): Table<Item> => node.memory as Table<Item>;

export function memoryRequest(method: string): void {
  if (session.role === "client") error("InvalidClientAccess: MemoryStoreService must be called from server.", 0);
  const failure = plannedFailure("MemoryStoreService", method, "InternalError: Internal Error.");
  travel();
  if (failure !== undefined) error(failure, 0);
}

export function checkKey(key: string): void {
  if (key === "" || key.size() > MAX_KEY)
    error(`InvalidRequest: A name or key must have from 1 to ${MAX_KEY} characters.`, 0);
}

export function checkCount(count: number | undefined, most = MAX_COUNT): void {
  if (count === undefined || count < 1 || count > most)
    error(`InvalidRequest: The count must be between 1 and ${most}.`, 0);
}

export function newItem(value: unknown, seconds: number | undefined, sortKey?: unknown): Item {
  if (seconds === undefined || seconds < 0 || seconds > MAX_EXPIRATION)
    error("InvalidExpirationTime: The field 'expiration' time must be between 0 and 3,888,000.", 0);
  const text = encoded(value) ?? error("InvalidRequest: Unable to convert value to json.", 0);
  if (text.size() > MAX_VALUE) error("ItemValueSizeTooLarge: Value size exceeds limit (32 KB).", 0);
  const isValid =
    sortKey === undefined || typeIs(sortKey, "number") || (typeIs(sortKey, "string") && sortKey.size() <= MAX_KEY);
  if (!isValid) error("InvalidRequest: Unable to convert sortKey to a valid number or string.", 0);
  return {
    value: json.decode(text),
    expires: unixMilliseconds() + seconds * 1000,
    sortKey: sortKey as Item["sortKey"],
  };
}

export function living(node: Node, key: string): Item | undefined {
  const item = itemsOf(node).get(key);
  if (!item || item.expires > unixMilliseconds()) return item;
  itemsOf(node).put(key, undefined);
  return undefined;
}

/** In the order of their keys. */
export function allLiving(node: Node): { key: string; item: Item }[] {
  return itemsOf(node)
    .keys()
    .mapFiltered((key) => {
      const item = living(node, key);
      return item && { key, item };
    });
}

export function get(node: Node, key: string): Item | undefined {
  checkKey(key);
  memoryRequest("GetAsync");
  return living(node, key);
}

/** Returns whether the key is new. */
export function set(node: Node, key: string, value: unknown, seconds: number, sortKey?: unknown): boolean {
  checkKey(key);
  const item = newItem(value, seconds, sortKey);
  memoryRequest("SetAsync");
  const isNew = living(node, key) === undefined;
  itemsOf(node).put(key, item);
  return isNew;
}

export function update(node: Node, key: string, transform: Callback, seconds: number): Item | undefined {
  checkKey(key);
  memoryRequest("UpdateAsync");
  const old = living(node, key);
  const results = withoutYield(transform, tuples.pack(old?.value, old?.sortKey));
  if (!results[1])
    error(`TransformCallbackFailed: Failed to invoke transformation callback function. ${results[2]}`, 0);
  if (results[2] === undefined) return undefined;
  const item = newItem(results[2], seconds, node.class.isA.MemoryStoreSortedMap ? results[3] : undefined);
  itemsOf(node).put(key, item);
  return item;
}

export function remove(node: Node, key: string): void {
  checkKey(key);
  memoryRequest("RemoveAsync");
  itemsOf(node).put(key, undefined);
}
