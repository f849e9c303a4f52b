import type { RbxInstance, RbxValue } from "../reflection/values.ts";

export * from "../reflection/values.ts";

/** Attributes hold a subset of the property types, and enum items that name their enum. */
export type AttributeValue =
  | RbxValue<
      | "String"
      | "Bool"
      | "Int32"
      | "Float32"
      | "Float64"
      | "UDim"
      | "UDim2"
      | "BrickColor"
      | "Color3"
      | "Vector2"
      | "Vector3"
      | "CFrame"
      | "NumberSequence"
      | "ColorSequence"
      | "NumberRange"
      | "Rect"
      | "Font"
    >
  | { readonly type: "EnumItem"; readonly value: { readonly enumName: string; readonly value: number } };

/** How another program, such as Rojo, laid out an XML file. Saving follows it, so that a diff shows only the edits. */
export interface XmlLayout {
  /** The text up to the end of the root's tag. */
  opening: string;
  newline: string;
  indent: string;
  externals: string[];
  /** Whether `Name` leads each item's properties, which are otherwise sorted. */
  isNameFirst: boolean;
  sharedStringKeys: string[];
  wrapsSharedStrings: boolean;
  /** The text after the root's closing tag. */
  ending: string;
}

export interface RbxFile {
  /** Absent where the file is binary, or laid out as Studio does. */
  layout?: XmlLayout;
  roots: RbxInstance[];
  metadata: Map<string, string>;
  /** Binary chunks that we do not know, decompressed. */
  unknownChunks?: { name: string; bytes: Uint8Array }[];
  /** Top-level XML elements that we do not know, whole. */
  unknownElements?: string[];
}

export function createInstance(
  className: string,
  name: string,
  properties?: Record<string, RbxValue>,
  children: RbxInstance[] = [],
): RbxInstance {
  return {
    className,
    name,
    properties: Object.assign(Object.create(null), properties),
    children,
    isService: undefined,
    referent: undefined,
  };
}

/** Without this entry, Studio takes a model for an old one and joins its touching parts. */
export function createModelFile(roots: RbxInstance[]): RbxFile {
  return { roots, metadata: new Map([["ExplicitAutoJoints", "true"]]) };
}

export function createFile(roots: RbxInstance[]): RbxFile {
  return { roots, metadata: new Map() };
}

/** Every instance under and including `roots`, parents first, in file order. Safe at any depth. */
export function allInstances(roots: readonly RbxInstance[]): RbxInstance[] {
  const found: RbxInstance[] = [];
  const pending = roots.toReversed();
  for (let next = pending.pop(); next; next = pending.pop()) {
    found.push(next);
    for (let index = next.children.length - 1; index >= 0; index--) pending.push(next.children[index]);
  }
  return found;
}
