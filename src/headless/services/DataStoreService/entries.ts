// The keys of a data store and their versions.

import * as json from "../../luau/json";
import * as store from "../../luau/model/store";
import * as values from "../../luau/model/values";
import * as scheduler from "../../luau/scheduler";
import * as tuples from "../../luau/tuples";
import { type Table, unixMilliseconds } from "../web/backend";

/** One version of a key. A removed key's has no value. */
export interface Entry {
  value?: unknown;
  version: string;
  created: number;
  updated: number;
  userIds?: number[];
  metadata?: object;
}

export interface Shelf {
  /** By `scope/key`. */
  latest: Table<Entry>;
  /** By `scope/key version`. An ordered store has none. */
  older?: Table<Entry>;
  /** Empty where each key names its own scope. */
  scope: string;
  cache: Map<string, { entry?: Entry; expires: number }>;
}

declare global {
  interface NodeState {
    shelf?: Shelf;
    entry?: Entry;
  }
}

const [MAX_NAME, MAX_VALUE, MAX_METADATA, MAX_USER_IDS] = [50, 4_194_304, 300, 4];
const CACHE_SECONDS = 4;
const HOUR = 3_600_000;

export const shelfOf = (node: Node<unknown>): Shelf => node.shelf as Shelf;

export function checkName(what: string, name: string): void {
  if (name === "") error(`101: ${what} can't be empty.`, 0);
  if (name.size() > MAX_NAME) error(`102: ${what} exceeds the ${MAX_NAME} character limit.`, 0);
}

export function fullKey({ scope }: Shelf, key: string): string {
  const bare = scope === "" ? (key.match("^[^/]+/(.*)$")[0] as string | undefined) : key;
  checkName("Key name", bare ?? error("With AllScopes, a key must have the form scope/key.", 0));
  return scope === "" ? key : `${scope}/${key}`;
}

function isStorable(value: unknown, parents: Set<unknown>): boolean {
  if (typeOf(value) !== "table")
    return typeIs(value, "string") || typeIs(value, "number") || typeIs(value, "boolean") || typeIs(value, "buffer");
  if (parents.has(value)) return false;
  parents.add(value);
  for (const [, item] of pairs(value as Map<unknown, unknown>)) if (!isStorable(item, parents)) return false;
  return parents.delete(value);
}

/** Nothing for a value that Roblox's servers do not take. */
export function encoded(value: unknown): string | undefined {
  const [ok, text] = pcall(() => (isStorable(value, new Set()) ? json.encode(value) : undefined));
  return ok ? (text as string | undefined) : undefined;
}

type Content = Pick<Entry, "value" | "userIds" | "metadata">;

/** A copy, since the script may change its tables while the request is under way. */
export function checked(shelf: Shelf, value: unknown, userIds?: unknown, metadata?: unknown): Content {
  const kind = typeOf(value) === "table" ? ((value as defined[]).size() > 0 ? "Array" : "Dictionary") : typeOf(value);
  if (!shelf.older && !(typeIs(value, "number") && value % 1 === 0))
    error(`103: Can't allow ${kind === "number" ? "double" : kind} in DataStore.`, 0);
  const text =
    encoded(value) ??
    error(`104: Can't store ${kind} in DataStore. Data stores can only accept valid UTF-8 characters.`, 0);
  if (text.size() > MAX_VALUE) error("105: Serialized value exceeds 4MB limit.", 0);
  const ids = (userIds ?? []) as number[];
  if (!typeIs(ids, "table") || ids.some((id) => !typeIs(id, "number")))
    error("513: Attribute userId format is invalid.", 0);
  if (ids.size() > MAX_USER_IDS) error(`512: UserID size exceeds ${MAX_USER_IDS} limit.`, 0);
  const described = typeIs(metadata ?? {}, "table") ? encoded(metadata ?? {}) : undefined;
  if (described === undefined) error("513: Attribute metadata format is invalid.", 0);
  if (described.size() > MAX_METADATA) error(`511: Metadata attribute size exceeds ${MAX_METADATA} limit.`, 0);
  return {
    value: json.decode(text),
    userIds: ids.isEmpty() ? undefined : [...ids],
    metadata: described === "[]" ? undefined : (json.decode(described) as object),
  };
}

export function remember(shelf: Shelf, key: string, entry: Entry | undefined): Entry | undefined {
  shelf.cache.set(key, { entry, expires: scheduler.now() + CACHE_SECONDS });
  return entry;
}

/** As on Roblox, only the last write of each hour stays as a version, and so does what a removal replaces. */
export function write(shelf: Shelf, key: string, content: Content): Entry {
  const [old, now] = [shelf.latest.get(key), unixMilliseconds()];
  const isKept =
    old && (old.updated.idiv(HOUR) !== now.idiv(HOUR) || old.value === undefined || content.value === undefined);
  if (old && isKept) shelf.older?.put(`${key} ${old.version}`, old);
  const created = old?.value === undefined ? now : old.created;
  const number = (tonumber(old?.version.match("%.(%d+)%.")[0]) ?? 0) + 1;
  const entry = {
    ...content,
    created,
    updated: now,
    version: "%016X.%010d.%016X.01".format(old?.created ?? now, number, now),
  };
  shelf.latest.put(key, shelf.older || content.value !== undefined ? entry : undefined);
  return remember(shelf, key, entry) as Entry;
}

/** Oldest first. */
export function versionsOf({ latest, older }: Shelf, key: string): Entry[] {
  const own = (older?.keys(`${key} `) ?? []).filter(
    (each) => each.sub(key.size() + 1).match("^ [%x.]+$")[0] !== undefined,
  );
  const all = own.mapFiltered((each) => older?.get(each));
  all.sort((left, right) =>
    left.updated === right.updated ? left.version < right.version : left.updated < right.updated,
  );
  const current = latest.get(key);
  if (current) all.push(current);
  return all;
}

/** The value and its DataStoreKeyInfo, which an ordered store lacks. */
export function opened(shelf: Shelf, entry: Entry | undefined): LuaTuple<[unknown, Instance | undefined]> {
  if (!shelf.older || entry?.value === undefined) return $tuple(entry?.value, undefined);
  const info = store.create("DataStoreKeyInfo", undefined, {
    Version: entry.version,
    CreatedTime: entry.created,
    UpdatedTime: entry.updated,
  });
  info.entry = entry;
  return $tuple(values.copy(entry.value), info.object);
}

/** Calls a transform, which may not yield. Returns as pcall does. */
export function withoutYield(transform: Callback, args: Tuple): Tuple {
  let results: Tuple | undefined;
  const thread = scheduler.create(() => {
    results = tuples.call(transform, args);
  });
  const [ok, problem] = coroutine.resume(thread);
  if (results) return tuples.prepend(true, results);
  if (ok) coroutine.close(thread);
  return tuples.pack(false, ok ? "Callbacks cannot yield" : problem);
}
