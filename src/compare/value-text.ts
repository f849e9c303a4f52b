import { isUtf8 } from "node:buffer";
import { type RbxInstance, stringBytes, stringText } from "../rbxm/index.ts";
import { findProperty } from "../reflection/api.ts";
import { brickColorByNumber } from "../reflection/brick-colors.ts";
import { enumItemName } from "../reflection/enums.ts";
import { isText, targetOf, type Value } from "./values.ts";

const UNTURNED = "1,0,0,0,1,0,0,0,1";

/** The shortest decimal that is stored as this same 32-bit float. */
function float(value: number): string {
  if (Number.isInteger(value) || !Number.isFinite(value)) return String(value);
  for (let digits = 6; digits < 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === Math.fround(value)) return String(short);
  }
  return String(Number(value.toPrecision(9)));
}

function blob(bytes: Uint8Array): string {
  return `<${bytes.length} bytes, ${Bun.hash(bytes).toString(16).padStart(16, "0").slice(0, 12)}>`;
}

/** The value as text, where it is text that a person can read. */
export function readableText(held: Value | undefined): string | undefined {
  if (!held || !isText(held)) return undefined;
  if (typeof held.value !== "string" && !isUtf8(held.value)) return undefined;
  const text = stringText(held.value);
  return text.includes("\0") ? undefined : text;
}

/** One line. Values that differ have different text. */
export function valueText(
  held: Value | undefined,
  { className }: RbxInstance,
  name: string,
  pathOf: (target: RbxInstance) => string,
): string {
  if (!held) return "nil";
  const target = targetOf(held);
  if (target) return pathOf(target);
  if (isText(held)) {
    const text = readableText(held);
    return text === undefined ? blob(stringBytes(held.value)) : JSON.stringify(text);
  }
  if (held.value === null) return "nil";
  switch (held.type) {
    case "Float32":
      return float(held.value);
    case "Enum":
      return enumItemName(findProperty(className, name)?.enumName ?? "", held.value) ?? String(held.value);
    case "EnumItem":
      return `Enum.${held.value.enumName}.${enumItemName(held.value.enumName, held.value.value) ?? held.value.value}`;
    case "BrickColor":
      return `${brickColorByNumber(held.value)?.name ?? "BrickColor"} (${held.value})`;
    case "Color3uint8":
      return `#${Buffer.from(held.value).toString("hex")}`;
    case "Font":
      return `${JSON.stringify(held.value.family)} ${held.value.weight}${held.value.style ? " italic" : ""}`;
    case "Bytecode":
      return blob(held.value);
  }
  const value: unknown = held.value;
  if (!Array.isArray(value)) return typeof value === "string" ? JSON.stringify(value) : String(value);
  const isUnturned = held.type.endsWith("CFrame") && String(value.slice(3)) === UNTURNED;
  return `[${(isUnturned ? value.slice(0, 3) : value).map(float).join(", ")}]`;
}
