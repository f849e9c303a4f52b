import type { Handlers, Input, Output } from "../../call";
import { fromJson } from "../../place/from-json";
import { asFailure, fail } from "../../portable/failure";
import { isNull, type Json, type JsonObject, NULL } from "../../portable/json";
import { contains, fromBase64, toBase64 } from "../../portable/text";
import { double } from "../../portable/to-json";

const TEST_SCOPE = "dev";
const KEYS_PER_PAGE = 100;

/** Stored values are JSON, apart from buffers and numbers that are not finite. */
function storedToJson(value: unknown): Json {
  if (typeIs(value, "buffer")) return { $buffer: toBase64(value) };
  if (typeIs(value, "number") && double(value) !== value) return { $number: double(value) };
  if (!typeIs(value, "table")) return value ?? NULL;
  const json = new Map<unknown, Json>();
  for (const [key, item] of value as Map<unknown, unknown>) json.set(key, storedToJson(item));
  return json;
}

function jsonToStored(json: unknown): unknown {
  if (isNull(json)) return undefined;
  if (!typeIs(json, "table")) return json;
  const { $buffer: bytes, $number: number } = json as Partial<JsonObject>;
  if (typeIs(bytes, "string")) return fromBase64(bytes);
  if (number !== undefined) return fromJson("double", "", number);
  const stored = new Map<unknown, unknown>();
  for (const [key, item] of json as Map<unknown, unknown>) {
    if (typeIs(key, "number") && isNull(item))
      fail("invalid_argument", "A stored list cannot hold null.", "Leave it out.");
    stored.set(key, jsonToStored(item));
  }
  return stored;
}

function withStore<Result>(name: string, scope: string, use: (store: DataStore) => Result): Result {
  const [ok, result] = pcall(() => use(game.GetService("DataStoreService").GetDataStore(name, scope)));
  if (ok) return result;
  const { code, message, hint } = asFailure(result);
  const setting = "turn on Experience Settings → Security → Enable Studio Access to API Services.";
  if (contains(message.lower(), "publish")) {
    fail("unavailable", "Data stores need a published place.", `Use File → Publish to Roblox, then ${setting}`);
  }
  if (contains(message, "StudioAccessToApisNotAllowed") || contains(message, "Studio access to APIs")) {
    fail("unavailable", "This place does not let Studio use its data stores.", `To allow it, ${setting}`);
  }
  return fail(code, message, hint);
}

function readDatastore(input: Input<"read_datastore">): Output<"read_datastore"> {
  const { storeName, key, scope, prefix = "", cursor = "" } = input;
  return withStore(storeName, scope, (store) => {
    if (key !== undefined) {
      const options = new Instance("DataStoreGetOptions");
      // A cached read would hide what the game has just saved.
      options.UseCache = false;
      const [value] = store.GetAsync(key, options);
      return { storeName, scope, key, exists: value !== undefined, value: storedToJson(value) };
    }
    const pages = store.ListKeysAsync(prefix, KEYS_PER_PAGE, cursor, true);
    const keys = (pages.GetCurrentPage() as unknown as DataStoreKey[]).map((each) => each.KeyName);
    return { storeName, scope, keys, cursor: pages.IsFinished ? undefined : pages.Cursor };
  });
}

function mockDatastore(input: Input<"mock_datastore">): Output<"mock_datastore"> {
  const { storeName, key, scope, remove = false, live } = input;
  if (scope !== TEST_SCOPE && !live) {
    fail("forbidden", `The scope "${scope}" may hold real players' data.`, "Use the scope dev, or set live to true.");
  }
  const value = jsonToStored(input.value);
  if (remove === (value !== undefined))
    fail("invalid_argument", "Exactly one of value and remove is needed.", "Give one.");
  const previous = withStore(storeName, scope, (store) => {
    if (remove) return storedToJson(store.RemoveAsync(key)[0]);
    let old = NULL;
    store.UpdateAsync(key, (current: unknown, info?: DataStoreKeyInfo) => {
      old = storedToJson(current);
      // An update that returned only the value would clear these.
      return $tuple(value, info?.GetUserIds(), info?.GetMetadata());
    });
    return old;
  });
  return {
    storeName,
    scope,
    key,
    previous,
    undoable: false,
    note: "undo does not cover data stores. Write previous back.",
  };
}

export const handlers: Handlers<"datastores"> = {
  read_datastore: readDatastore,
  mock_datastore: mockDatastore,
};
