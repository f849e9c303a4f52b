// What each of send_input's actions needs, checked before the first is played.
import type { Input } from "../call";
import { toEnumItem } from "../place/from-json";
import { compile } from "../place/source";
import { eachOf, fail } from "../portable/failure";
import { isEdit } from "../settings";

export type Action = Input<"send_input">["actions"][number];

export const MOST_ACTION_SECONDS = 60;
const DIGITS = "Zero One Two Three Four Five Six Seven Eight Nine".split(" ");
const NEEDED: Partial<Record<Action["action"], keyof Action>> = {
  text: "text",
  wait: "seconds",
  scroll: "amount",
  prompt: "path",
  waitFor: "code",
};

export function keyOf({ key }: Action): Enum.KeyCode {
  if (key === undefined) return fail("invalid_argument", "key is missing.", "Name a KeyCode, such as W or Space.");
  return toEnumItem("KeyCode", key.size() === 1 ? (DIGITS[tonumber(key) ?? -1] ?? key.upper()) : key) as Enum.KeyCode;
}

/** A condition is an expression, or statements that end in a return. */
export function conditionBody(code: string): string {
  const [first] = code.match("^%s*(%a+)%s");
  return first === "return" || first === "local" || first === "for" ? code : `return ${code}`;
}

function check(action: Action): void {
  const { action: kind, path, position, code } = action;
  const needed = NEEDED[kind];
  if (needed !== undefined && action[needed] === undefined)
    fail("invalid_argument", `${needed} is missing.`, `Give it: ${kind} needs it.`);
  if (kind === "key" || kind === "keyDown" || kind === "keyUp") keyOf(action);
  // Only the edit copy is sure to have loadstring.
  if (code !== undefined && isEdit) compile(conditionBody(code), "code");
  const needsPlace = kind === "move" || kind === "click" || kind === "walk";
  const isPlaced = path === undefined ? position?.size() === (kind === "walk" ? 3 : 2) : position === undefined;
  if (isPlaced || (!needsPlace && position === undefined)) return;
  fail(
    "invalid_argument",
    "It needs either a path or a position.",
    `A position is ${kind === "walk" ? "[x, y, z]" : "[x, y]"}.`,
  );
}

export function checkActions(actions: Action[]): void {
  eachOf("actions", actions, check);
}
