import type { ValueType } from "./values.ts";

/** The least privileged code that may use a member. Plugins may do all that game scripts may. */
export type Access = "game" | "plugin" | "none";

interface Member {
  name: string;
  /** The class that declares it. */
  owner: string;
  deprecated?: true;
  /** The engine's security level, where it has one, such as `RobloxScriptSecurity`. */
  security?: string;
}

export interface ApiProperty extends Member {
  kind: "property";
  /**
   * The type that scripts see: `boolean`, `string`, `int`, `int64`, `float`, `double`, `ContentId` (a string too),
   * `Enum`, `Instance`, or a datatype such as `Vector3` or `Content`.
   */
  type: string;
  /** For the type `Enum`. */
  enumName?: string;
  /** For the type `Instance`: the class that the target must be. */
  className?: string;
  read: Access;
  write: Access;
  /** Nothing may write it, not even Roblox's own scripts. */
  readOnly?: true;
  /** To scripts it is not a member at all. */
  notScriptable?: true;
  hidden?: true;
  /** The property of which this is another spelling. */
  aliasOf?: string;
  /** The type of a value stored under this very name; absent for types that files cannot hold. */
  valueType?: ValueType;
  /** The XML element of such a value, where `valueType` has several. */
  element?: string;
  /** Where Studio saves it; absent when it is not saved. `Color` is saved as the Color3uint8 named `Color3uint8`. */
  serialized?: { name: string; type: ValueType };
  /** The newer properties that hold the same fact. Files may have the old one, the new ones or both. */
  migration?: { to: string[]; rule: MigrationRule };
}

export type MigrationRule =
  | "ContentIdToContent"
  | "Int64ToContent"
  | "BrickColorToColor"
  | "FontToFontFace"
  | "IgnoreGuiInsetToScreenInsets"
  | "CornerRadiusToCornerRadii";

export interface ApiParameter {
  name: string;
  /** As Roblox's reference spells it, such as `Instance`, `string?`, `Array` or an enum's bare name. */
  type: string;
  default?: string;
}

export interface ApiFunction extends Member {
  kind: "method" | "event" | "callback";
  parameters: ApiParameter[];
  returns: string[];
  access: Access;
  yields?: true;
}

export type ApiMember = ApiProperty | ApiFunction;

export interface ApiClass {
  name: string;
  superclass?: string;
  service?: true;
  notCreatable?: true;
  notReplicated?: true;
  deprecated?: true;
  /** Left out of Roblox's public reference, so its methods and events are not listed. */
  undocumented?: true;
}

/** A default as JSON: 64-bit integers and infinities are text, and bytes are `{base64}`. */
export type StoredDefault = [type: ValueType, value: unknown];

type Stored<T> = T extends unknown ? Omit<T, "name" | "owner"> : never;

/** One class of api.generated.json. Members and defaults are its own; the rest are inherited. */
export interface StoredClass extends Omit<ApiClass, "name"> {
  members: Record<string, Stored<ApiMember>>;
  defaults: Record<string, StoredDefault>;
}

export interface ApiTable {
  version: string;
  classes: Record<string, StoredClass>;
}
