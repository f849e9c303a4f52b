// The plugin compiles this file too, so it uses only what both have.

/** A Luau string pattern, what it suggests, and whether honest games show it all the time. */
export const BACKDOOR_SIGNS: [pattern: string, warning: string, isCommon?: true][] = [
  ["require%s*%([%s(]*%d", "requires a module by asset id"],
  ["require%s*%([%s(]*tonumber", "requires a module by an asset id that it works out"],
  ["require%s*%(%s*[%w_.]+:GetAttribute", "requires whatever an attribute holds"],
  ["require%s*%(%s*[%w_.]+%.Value", "requires whatever a value object holds"],
  ["[gs]etfenv", "uses getfenv or setfenv"],
  ["loadstring", "uses loadstring"],
  ["HttpService", "uses HttpService", true],
  ["InsertService", "loads other assets", true],
  ["TeleportService", "can teleport players", true],
  ["Prompt%a*Purchase", "prompts purchases", true],
  ["[.:]reverse%s*%(", "reverses text, a way to hide names", true],
  ["\\%d+\\%d+\\%d+\\%d+", "spells text in escapes"],
  ["\\x%x%x\\x%x%x\\x%x%x", "spells text in hexadecimal escapes"],
];

/** A run of this many spaces or tabs pushes what follows off the screen. */
export const HIDING_SPACES = 150;
export const HIDDEN_CODE = "hides code far to the right";
