import BRICK_COLORS from "../generated/brick-colors";
import { fail } from "../portable/failure";
import { display, isArray, isNull, type Json, type JsonObject, sortedKeys } from "../portable/json";
import { fromBase64, matches, shorten } from "../portable/text";
import { AXES, FACES } from "../portable/to-json";
import { nearestHint } from "./nearest";

const SPECIAL_NUMBERS: Record<string, number | undefined> = { nan: 0 / 0, inf: math.huge, "-inf": -math.huge };

function expected(form: string, json: unknown): never {
  return fail("invalid_argument", `${shorten(display(json), 120)} is not valid here.`, `Give ${form}.`);
}

function numberOf(json: unknown): number | undefined {
  if (typeIs(json, "number")) return json;
  if (!typeIs(json, "string")) return undefined;
  const value = SPECIAL_NUMBERS[json] ?? tonumber(json);
  const [digits] = json.match("^%s*%-?0*(%d+)%s*$");
  if (value !== undefined && digits !== undefined && "%.0f".format(math.abs(value)) !== digits) {
    const message = `${shorten(json, 40)} has more digits than a Luau number holds, so another number would be stored.`;
    fail("invalid_argument", message, "Keep a 64-bit id as text, in a StringValue or a string attribute.");
  }
  return value;
}

function toNumber(json: unknown): number {
  return numberOf(json) ?? expected('a number, "inf", "-inf" or "nan"', json);
}

function toWhole(json: unknown, bits: number): number {
  const value = toNumber(json);
  const bound = 2 ** (bits - 1);
  return value % 1 === 0 && value >= -bound && value < bound ? value : expected(`a whole number of ${bits} bits`, json);
}

function toNumbers(json: unknown, form: string, ...lengths: number[]): number[] {
  if (!isArray(json) || !lengths.includes(json.size())) return expected(form, json);
  return json.map((item) => numberOf(item) ?? expected(form, json));
}

function toText(json: unknown): string {
  if (typeIs(json, "string")) return json;
  const bytes = typeIs(json, "table") ? (json as JsonObject).bytes : undefined;
  return typeIs(bytes, "string")
    ? buffer.tostring(fromBase64(bytes))
    : expected('a string, or {"bytes": base64}', json);
}

function toFields(json: unknown, form: string, names: string[]): Partial<JsonObject> {
  if (!typeIs(json, "table") || isArray(json) || isNull(json)) return expected(form, json);
  const unknown = sortedKeys(json).find((name) => !names.includes(name));
  if (unknown !== undefined)
    fail("invalid_argument", `"${unknown}" is not a field of ${form}.`, nearestHint(unknown, names));
  return json as JsonObject;
}

function toUri(json: unknown): string {
  if (isNull(json)) return "";
  const text = typeIs(json, "number") ? "%d".format(toWhole(json, 64)) : toText(json);
  // The engine would keep bare digits as they are, and they are no address.
  return matches(text, "^%d+$") ? `rbxassetid://${text}` : text;
}

function toVector3(json: unknown): Vector3 {
  const [x, y, z] = toNumbers(json, "[x, y, z]", 3);
  return new Vector3(x, y, z);
}

function toColor(json: unknown, anyRange = false): Color3 {
  const form = '"#rrggbb", or [r, g, b] from 0 to 1';
  if (typeIs(json, "string")) {
    return matches(json, "^#?%x%x%x%x%x%x$") || matches(json, "^#%x%x%x$")
      ? Color3.fromHex(json)
      : expected(form, json);
  }
  if (typeIs(json, "table") && "Color3" in json) return toColor(json.Color3, true);
  const parts = toNumbers(json, form, 3);
  if (anyRange || parts.every((part) => part >= 0 && part <= 1)) return new Color3(parts[0], parts[1], parts[2]);
  const areBytes = parts.every((part) => part % 1 === 0 && part >= 0 && part <= 255);
  const hex = areBytes && "#%02x%02x%02x".format(parts[0], parts[1], parts[2]);
  return expected(hex ? `${form}. On a scale to 255, that is "${hex}"` : form, json);
}

function toCFrame(json: unknown): CFrame {
  const form = "[x, y, z], 12 numbers, or {position, orientation or lookAt}";
  if (isArray(json)) return new CFrame(...(toNumbers(json, form, 3, 12) as [number, number, number]));
  const { position, orientation, lookAt } = toFields(json, form, ["position", "orientation", "lookAt"]);
  if (lookAt !== undefined && orientation !== undefined) expected(form, json);
  if (lookAt !== undefined) return CFrame.lookAt(toVector3(position), toVector3(lookAt));
  const [x, y, z] = toNumbers(orientation ?? [0, 0, 0], "degrees as [x, y, z]", 3).map((angle) => math.rad(angle));
  return new CFrame(toVector3(position)).mul(CFrame.fromOrientation(x, y, z));
}

function toUDim(json: unknown): UDim {
  const [scale, offset] = toNumbers(json, "[scale, offset]", 2);
  if (offset % 1 !== 0) {
    const hint = "An offset is whole pixels. A share of the parent is the scale, which comes before it.";
    fail("invalid_argument", `The offset ${offset} is not a whole number.`, hint);
  }
  return new UDim(scale, toWhole(offset, 32));
}

export function toEnumItem(enumName: string, json: unknown): EnumItem {
  const [ok, items] = pcall(() => (Enum as unknown as Record<string, Enum>)[enumName].GetEnumItems());
  if (!ok) return fail("not_found", `There is no enum "${enumName}".`, "get_api finds the nearest names.");
  const name = typeIs(json, "string") ? json.gsub("^Enum%.", "")[0].gsub(`^${enumName}%.`, "")[0] : display(json);
  const item = items.find((each) => each.Name === name || each.Value === json);
  const names = items.map((each) => each.Name);
  return item ?? fail("invalid_argument", `Enum.${enumName} has no item "${name}".`, nearestHint(name, names));
}

function toFlags(json: unknown, enumName: string, names: readonly string[]): EnumItem[] {
  return isArray(json)
    ? json.map((name) => toEnumItem(enumName, name))
    : expected(`a list of ${names.join(", ")}`, json);
}

function toKeypoints<Keypoint extends defined>(json: Json[], form: string, make: (parts: Json[]) => Keypoint) {
  return json.map((parts) => (isArray(parts) && parts.size() >= 2 ? make(parts) : expected(form, json)));
}

const DECODERS: Record<string, ((json: unknown, detail: string) => unknown) | undefined> = {
  boolean: (json) => (typeIs(json, "boolean") ? json : expected("true or false", json)),
  string: toText,
  number: toNumber,
  float: toNumber,
  double: toNumber,
  int: (json) => toWhole(json, 32),
  int64: (json) => toWhole(json, 64),
  ContentId: toUri,
  Content: (json) => (toUri(json) === "" ? Content.none : Content.fromUri(toUri(json))),
  Enum: (json, enumName) => toEnumItem(enumName, json),
  Vector3: toVector3,
  Vector2: (json) => new Vector2(...(toNumbers(json, "[x, y]", 2) as [number, number])),
  Vector3int16: (json) =>
    new Vector3int16(...(toNumbers(json, "[x, y, z]", 3).map((n) => toWhole(n, 16)) as [0, 0, 0])),
  Vector2int16: (json) => new Vector2int16(...(toNumbers(json, "[x, y]", 2).map((n) => toWhole(n, 16)) as [0, 0])),
  Color3: (json) => toColor(json),
  CFrame: toCFrame,
  UDim: toUDim,
  UDim2: (json) => {
    if (isArray(json) && json.size() === 2 && isArray(json[0])) return new UDim2(toUDim(json[0]), toUDim(json[1]));
    const parts = toNumbers(json, "[xScale, xOffset, yScale, yOffset]", 4);
    return new UDim2(toUDim([parts[0], parts[1]]), toUDim([parts[2], parts[3]]));
  },
  Rect: (json) => new Rect(...(toNumbers(json, "[minX, minY, maxX, maxY]", 4) as [0, 0, 0, 0])),
  NumberRange: (json) => new NumberRange(...(toNumbers(isArray(json) ? json : [json], "[min, max]", 1, 2) as [0, 0])),
  Ray: (json) =>
    isArray(json) && json.size() === 2
      ? new Ray(toVector3(json[0]), toVector3(json[1]))
      : expected("[origin, direction]", json),
  BrickColor: (json) => {
    // The engine takes any name or number, and answers grey.
    const color = typeIs(json, "number") || typeIs(json, "string") ? new BrickColor(json as 1) : undefined;
    if (color && (color.Number === json || color.Name === json)) return color;
    return fail("invalid_argument", `${display(json)} is not a BrickColor.`, nearestHint(tostring(json), BRICK_COLORS));
  },
  NumberSequence: (json) => {
    if (!isArray(json)) return new NumberSequence(toNumber(json));
    const keypoint = ([at, value, envelope]: Json[]) =>
      new NumberSequenceKeypoint(toNumber(at), toNumber(value), toNumber(envelope ?? 0));
    return new NumberSequence(toKeypoints(json, "one number, or [[time, value], …] from time 0 to 1", keypoint));
  },
  ColorSequence: (json) => {
    if (!isArray(json) || numberOf(json[0]) !== undefined) return new ColorSequence(toColor(json));
    const keypoint = ([at, color]: Json[]) => new ColorSequenceKeypoint(toNumber(at), toColor(color));
    return new ColorSequence(toKeypoints(json, "one colour, or [[time, colour], …] from time 0 to 1", keypoint));
  },
  Faces: (json) => new Faces(...(toFlags(json, "NormalId", FACES) as Enum.NormalId[])),
  Axes: (json) => new Axes(...(toFlags(json, "Axis", AXES) as Enum.Axis[])),
  Font: (json) => {
    if (typeIs(json, "string")) return Font.fromEnum(toEnumItem("Font", json) as Enum.Font);
    const { family, weight, style } = toFields(json, "{family, weight, style}", ["family", "weight", "style"]);
    const [heaviness, slant] = [
      toEnumItem("FontWeight", weight ?? "Regular"),
      toEnumItem("FontStyle", style ?? "Normal"),
    ];
    return new Font(toText(family), heaviness as Enum.FontWeight, slant as Enum.FontStyle);
  },
  PhysicalProperties: (json) => {
    if (isNull(json)) return undefined;
    const names = ["density", "friction", "elasticity", "frictionWeight", "elasticityWeight", "acousticAbsorption"];
    const fields = toFields(json, `{${names.join(", ")}}`, names);
    const parts = names.map((name, index) => toNumber(fields[name] ?? (index >= 3 ? 1 : undefined)));
    return new PhysicalProperties(...(parts as [0, 0, 0, 0, 0]));
  },
};

/** The type and content of a value such as `{"Vector3": [1, 2, 3]}`. */
export function untag(json: unknown): { kind: string; detail: string; json: unknown } | undefined {
  if (!typeIs(json, "table")) return undefined;
  const [kind, inner] = next(json as JsonObject);
  if (!typeIs(kind, "string") || next(json as JsonObject, kind)[0] !== undefined) return undefined;
  if (kind === "bytes") return { kind: "string", detail: "", json };
  if (!DECODERS[kind]) return undefined;
  const detail = kind === "Enum" ? (tostring(inner).gsub("^Enum%.", "")[0].match("^%w+")[0] as string | undefined) : "";
  return { kind, detail: detail ?? "", json: kind === "Color3" ? json : inner };
}

/** A value of the given type. References are left to the caller. */
export function fromJson(kind: string, detail: string, json: unknown): unknown {
  const decoder = DECODERS[kind];
  if (!decoder) return fail("invalid_argument", `A ${kind} cannot be written as JSON.`, "Set it with run_code.");
  const tagged = untag(json);
  const sameType = tagged && (tagged.kind === kind || tagged.kind === "number");
  return decoder(sameType ? tagged.json : json, detail);
}
