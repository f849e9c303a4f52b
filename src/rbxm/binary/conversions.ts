import { DEFAULT_FONT, type Payloads, type RbxValue, type ValueType } from "../model.ts";
import { IDENTITY_CFRAME } from "../rotations.ts";
import { stringBytes, stringFromBytes } from "../strings.ts";
import type { KnownType } from "./column-codecs.ts";

/** Changes of type that the engine makes itself when it loads a value. */
const CONVERSIONS: {
  [From in ValueType]?: { [To in ValueType]?: (value: Payloads[From]) => Payloads[To] | undefined };
} = {
  Int32: { Int64: BigInt, Float64: Number, BrickColor: (value: number) => value >>> 0 },
  Float32: { Float64: Number },
  Color3: { Color3uint8: (rgb) => rgb.map((part) => Math.round(Math.min(Math.max(part, 0), 1) * 255)) },
  Color3uint8: { Color3: (rgb) => rgb.map((part) => part / 255) },
  CFrame: { OptionalCFrame: (cframe) => cframe },
  SharedString: { String: stringFromBytes },
  String: { SharedString: stringBytes, Content: (text) => (typeof text === "string" ? text || null : undefined) },
};

export function convert(from: RbxValue, type: ValueType): RbxValue | undefined {
  if (from.type === type) return from;
  const value = CONVERSIONS[from.type]?.[type]?.(from.value as never);
  return value === undefined ? undefined : ({ type, value } as RbxValue);
}

const EMPTY: Pick<Payloads, KnownType> = {
  String: "",
  Bool: false,
  Int32: 0,
  Int64: 0n,
  Float32: 0,
  Float64: 0,
  UDim: [0, 0],
  UDim2: [0, 0, 0, 0],
  Ray: [0, 0, 0, 0, 0, 0],
  Faces: 0,
  Axes: 0,
  BrickColor: 194,
  Color3: [0, 0, 0],
  Color3uint8: [0, 0, 0],
  Vector2: [0, 0],
  Vector2int16: [0, 0],
  Vector3: [0, 0, 0],
  Vector3int16: [0, 0, 0],
  CFrame: IDENTITY_CFRAME,
  OptionalCFrame: null,
  Enum: 0,
  Ref: null,
  NumberSequence: [0, 0, 0, 1, 0, 0],
  ColorSequence: [0, 0, 0, 0, 0, 1, 0, 0, 0, 0],
  NumberRange: [0, 0],
  Rect: [0, 0, 0, 0],
  PhysicalProperties: null,
  SharedString: new Uint8Array(),
  Bytecode: new Uint8Array(),
  UniqueId: "0".repeat(32),
  Font: DEFAULT_FONT,
  SecurityCapabilities: 0n,
  Content: null,
};

/** What stands in for a property that has no known default. */
export function emptyValue(type: ValueType): RbxValue {
  return { type, value: EMPTY[type as KnownType] } as RbxValue;
}
