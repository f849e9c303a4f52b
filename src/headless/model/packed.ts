import type { AttributeValue, RbxInstance, RbxValue, ValueType } from "../../rbxm/model.ts";
import { stringText } from "../../rbxm/strings.ts";
import type { ApiProperty } from "../../reflection/api.ts";
import { NotModelled } from "../vm/luau-vm.ts";
import type { LuauString } from "../vm/wire.ts";

/** A value as the engine's Luau sends and takes it; see luau/model/values.luau. */
export type Packed = LuauString | number | boolean | [type: string, payload?: unknown];

const NIL: Packed = ["nil"];

function inGroups(numbers: readonly number[], size: number, kept: number): number[][] {
  return Array.from({ length: numbers.length / size }, (_, index) => numbers.slice(index * size, index * size + kept));
}

/** References are not packed here: rows carry them. `property` says what scripts are to see, where a file does not. */
export function pack(stored: RbxValue | AttributeValue, property?: ApiProperty): Packed {
  if (property?.type === "Enum") return ["EnumItem", [property.enumName, Number(stored.value)]];
  if (property?.type === "BrickColor" || stored.type === "BrickColor") return ["BrickColor", [stored.value]];
  switch (stored.type) {
    case "Content": {
      const uri = typeof stored.value === "string" ? stored.value : "";
      return property?.type === "Content" ? ["Content", uri] : uri;
    }
    case "String":
      return property?.type === "Content" ? ["Content", stored.value] : stored.value;
    case "SharedString":
    case "Bool":
    case "Int32":
    case "Float32":
    case "Float64":
      return stored.value;
    case "Int64":
      return Number(stored.value);
    case "Ref":
      return NIL;
    case "EnumItem":
      return ["EnumItem", [stored.value.enumName, stored.value.value]];
    case "Color3uint8":
      return ["Color3", stored.value.map((channel) => channel / 255)];
    case "OptionalCFrame":
      return stored.value ? ["CFrame", stored.value] : NIL;
    case "PhysicalProperties":
      return stored.value ? [stored.type, stored.value] : NIL;
    case "NumberSequence":
      return [stored.type, inGroups(stored.value, 3, 3)];
    case "ColorSequence":
      return [stored.type, inGroups(stored.value, 5, 4)];
    case "Font":
      return ["Font", [stored.value.family, stored.value.weight, stored.value.style]];
    case "SecurityCapabilities":
    case "UnknownBinary":
    case "UnknownXml":
      throw new NotModelled(`Reading ${property?.name}`);
    default:
      return [stored.type, stored.value];
  }
}

/** The value to store. `type` is the property's type in files; attributes have none and take the value's own. */
export function unpack(
  packed: Packed,
  type: ValueType | undefined,
  instanceOf: (id: number) => RbxInstance | null,
): RbxValue | AttributeValue {
  const as = (natural: string, value: unknown) => ({ type: type ?? natural, value }) as RbxValue;
  if (typeof packed === "number") return as("Float64", type === "Int64" ? BigInt.asIntN(64, wholeOf(packed)) : packed);
  if (typeof packed === "boolean") return as("Bool", packed);
  if (!Array.isArray(packed)) return as("String", packed);
  const [name, payload] = packed as [string, never];
  const list: number[] = payload;
  switch (name) {
    case "nil":
      return as("Ref", null);
    case "Instance":
      return as("Ref", instanceOf(payload));
    case "Content":
      return as(name, Array.isArray(payload) ? instanceOf(payload[1]) : stringText(payload) || null);
    case "EnumItem":
      return as(name, type ? list[1] : { enumName: payload[0], value: list[1] });
    case "BrickColor":
      return as(name, list[0]);
    case "Color3":
      return as(name, type === "Color3uint8" ? list.map((channel) => Math.round(channel * 255)) : list);
    case "NumberSequence":
      return as(name, list.flat());
    case "ColorSequence":
      return as(
        name,
        (payload as number[][]).flatMap((keypoint) => [...keypoint, 0]),
      );
    case "Font":
      return as(name, { family: stringText(payload[0]), weight: list[1], style: list[2], cachedFaceId: "" });
    default:
      return as(name, payload);
  }
}

function wholeOf(number: number): bigint {
  return Number.isFinite(number) ? BigInt(Math.trunc(number)) : 0n;
}

const ZEROS: Record<string, Packed> = {
  boolean: false,
  string: "",
  ContentId: "",
  Content: ["Content", ""],
  int: 0,
  int64: 0,
  float: 0,
  double: 0,
  Instance: NIL,
  PhysicalProperties: NIL,
};

/** For a saved property to which the API table gives no default. */
export function zeroOf({ type, name, owner }: ApiProperty): Packed {
  if (type in ZEROS) return ZEROS[type];
  throw new NotModelled(`The default of ${owner}.${name}`);
}
