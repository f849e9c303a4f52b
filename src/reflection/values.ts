/** An engine string: text where its bytes are valid UTF-8, otherwise the bytes. Writers take either for any content. */
export type RbxString = string | Uint8Array;

type Numbers = readonly number[];

export interface RbxFont {
  readonly family: string;
  readonly weight: number;
  /** 0 is normal and 1 is italic. */
  readonly style: number;
  readonly cachedFaceId: string;
}

export const DEFAULT_FONT: RbxFont = {
  family: "rbxasset://fonts/families/SourceSansPro.json",
  weight: 400,
  style: 0,
  cachedFaceId: "",
};

/** The values of one property for all instances of a class, in a binary type that we cannot split into values. */
export interface OpaqueColumn {
  readonly typeId: number;
  readonly count: number;
  readonly bytes: Uint8Array;
}

/** What each type of value holds. Compound numeric types are flat lists. */
export interface Payloads {
  /** Also script source, content ids and blobs such as `Tags` and `AttributesSerialize`. */
  String: RbxString;
  Bool: boolean;
  Int32: number;
  Int64: bigint;
  Float32: number;
  Float64: number;
  /** scale, offset */
  UDim: Numbers;
  /** x scale, x offset, y scale, y offset */
  UDim2: Numbers;
  /** origin x, y, z, direction x, y, z */
  Ray: Numbers;
  /** Bits from the lowest: right, top, back, left, bottom, front. */
  Faces: number;
  /** Bits from the lowest: x, y, z. */
  Axes: number;
  BrickColor: number;
  /** r, g, b from 0 to 1 */
  Color3: Numbers;
  /** r, g, b from 0 to 255 */
  Color3uint8: Numbers;
  Vector2: Numbers;
  Vector2int16: Numbers;
  Vector3: Numbers;
  Vector3int16: Numbers;
  /** x, y, z, then the rotation matrix by rows, as `CFrame:GetComponents()` gives them */
  CFrame: Numbers;
  OptionalCFrame: Numbers | null;
  Enum: number;
  /** A target outside the file is written as null. */
  Ref: RbxInstance | null;
  /** time, value, envelope for each keypoint */
  NumberSequence: Numbers;
  /** time, r, g, b, envelope for each keypoint */
  ColorSequence: Numbers;
  /** min, max */
  NumberRange: Numbers;
  /** min x, min y, max x, max y */
  Rect: Numbers;
  /** density, friction, elasticity, their two weights and, in newer files, acoustic absorption; null unless custom */
  PhysicalProperties: Numbers | null;
  SharedString: Uint8Array;
  Bytecode: Uint8Array;
  /** 32 hexadecimal digits, as the XML form spells them */
  UniqueId: string;
  Font: RbxFont;
  SecurityCapabilities: bigint;
  /** A URI, an object or nothing. */
  Content: string | RbxInstance | null;
  /** This instance's place in a column of an unknown binary type. */
  UnknownBinary: { readonly column: OpaqueColumn; readonly index: number };
  /** The whole element of an unknown XML type. */
  UnknownXml: string;
}

export type ValueType = keyof Payloads;

/** Never change a value in place: readers share one object between instances that hold the same value. */
export type RbxValue<Type extends ValueType = ValueType> = {
  [T in Type]: {
    readonly type: T;
    readonly value: Payloads[T];
    /** The XML element it was read from, where several stand for one type, such as `ProtectedString`. */
    readonly element?: string;
    /** The key that a shared string had in its XML file. */
    readonly key?: string;
    /** How an XML file that Studio did not lay out spelt the whole property, from the end of the one before. */
    readonly spelling?: { readonly text: string; readonly depth: number };
  };
}[Type];

export interface RbxInstance {
  className: string;
  name: string;
  /**
   * By the name in the file (`size`, `Color3uint8`, `Tags`), in an object with no prototype. `Name` is here only when
   * its bytes are not UTF-8, and counts only until `name` changes.
   */
  properties: Record<string, RbxValue>;
  children: RbxInstance[];
  /** Whether a binary file marked it as a service. Where undefined, the API table decides. */
  isService?: boolean;
  /** Its id in the file it came from. Writers keep it where they can, so that a saved XML file has a small diff. */
  referent?: string | number;
}
