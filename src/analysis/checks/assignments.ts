import type { ApiProperty } from "../../reflection/api.ts";
import { enumItems } from "../../reflection/enums.ts";
import { replacementFor } from "../../reflection/libraries.ts";
import type { Script } from "../place.ts";
import { didYouMean, likelyName } from "../spelling.ts";
import type { Member } from "../syntax/terms.ts";
import type { Value } from "../values.ts";
import type { Context } from "./context.ts";

const NUMBERS = new Set(["int", "int64", "float", "double"]);
const TEXTS = new Set(["string", "ContentId"]);
/** The datatypes to which the engine converts nothing else. */
const STRICT = new Set(
  "Vector2 Vector3 CFrame Color3 BrickColor UDim UDim2 Rect NumberRange NumberSequence ColorSequence Font Instance".split(
    " ",
  ),
);

/** What the value is, if the property cannot take it. The engine turns numbers into text, and text into numbers. */
function misfit({ type, enumName }: ApiProperty, value: Value): string | undefined {
  if (value.kind === "literal") {
    const given = value.value;
    const items = enumItems(enumName ?? "");
    let fits = !STRICT.has(type);
    if (items)
      fits =
        typeof given === "number" ||
        items.has(given as string) ||
        replacementFor(`Enum.${enumName}`, String(given)) !== undefined;
    else if (NUMBERS.has(type)) fits = typeof given !== "boolean" && !Number.isNaN(Number(given));
    else if (TEXTS.has(type)) fits = typeof given !== "boolean";
    else if (type === "boolean") fits = typeof given === "boolean";
    return fits ? undefined : JSON.stringify(given);
  }
  if (value.kind !== "datatype") return undefined;
  if (value.enumName) return enumName && enumName !== value.enumName ? `an Enum.${value.enumName}` : undefined;
  const isKnown = STRICT.has(type) || NUMBERS.has(type) || enumName !== undefined;
  return isKnown && STRICT.has(value.name) && value.name !== type ? `a ${value.name}` : undefined;
}

/** `properties` are all that the name may stand for, and a finding must hold for each. */
export function checkAssignment(context: Context, script: Script, term: Member, properties: ApiProperty[]): void {
  const [first] = properties;
  const name = properties.length === 1 ? `${first.owner}.${first.name}` : first.name;
  if (properties.every(({ write }) => write !== "game")) {
    const isForPlugins = first.write === "plugin";
    const message = isForPlugins ? `Only plugins can set ${name}.` : `${name} is read-only.`;
    const isSure = !isForPlugins || script.node.className !== "ModuleScript";
    context.report(script, term, isSure ? "error" : "warning", "read-only", message);
    return;
  }
  const value = context.game.value(script, term.value);
  const given = value && properties.every((property) => misfit(property, value)) && misfit(first, value);
  if (!given) return;
  const type = first.enumName
    ? `Enum.${first.enumName}`
    : (first.className ?? (NUMBERS.has(first.type) ? "number" : first.type));
  const likely =
    value.kind === "literal" && likelyName(String(value.value), enumItems(first.enumName ?? "")?.keys() ?? []);
  const fix = didYouMean(likely ? `${type}.${likely}` : undefined);
  // Any value counts as true or false, so that one does not throw.
  context.report(
    script,
    term,
    first.type === "boolean" ? "warning" : "error",
    "wrong-type",
    `${name} takes ${type}, not ${given}.`,
    fix,
  );
}
