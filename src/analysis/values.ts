import type { ApiFunction, ApiProperty } from "../reflection/api.ts";
import { LIBRARIES } from "../reflection/libraries.ts";
import { CLASSES } from "./engine-names.ts";
import type { Node, Script } from "./place.ts";
import type { Table } from "./syntax/terms.ts";

export interface InstanceValue {
  kind: "instance";
  className: string;
  /** It is of that very class, and not of a subclass. */
  isExact?: boolean;
  /** What it is in the place, or what it is a copy of. */
  node?: Node;
  isCopy?: boolean;
  /** It may be another instance than `node`, such as a sibling of the same name. */
  isUnsure?: boolean;
  /** The highest instance whose Parent was taken on the way from `script`. */
  left?: Node;
  name?: string;
  /** The instance among whose children a loop found it. */
  childOf?: Node;
}

/** What an expression is known to be before the game runs. */
export type Value =
  | InstanceValue
  | { kind: "literal"; value: string | number | boolean }
  | { kind: "builtin"; name: string }
  | { kind: "library"; name: string }
  | { kind: "function"; returns: string; name: string }
  | { kind: "datatype"; name: string; event?: ApiFunction; enumName?: string }
  | { kind: "enums" }
  | { kind: "enum"; name: string }
  | { kind: "list"; item: Value | undefined }
  | { kind: "table"; table?: Table; script: Script; module?: Script };

export function valueOfNode(node: Node, from?: InstanceValue): InstanceValue {
  const { className, name } = node;
  return {
    kind: "instance",
    className,
    isExact: true,
    node,
    name,
    left: from?.left,
    isUnsure: from?.isUnsure,
    isCopy: from?.isCopy,
  };
}

const byType = new Map<string, Value | undefined>();

/** From a type as the reference or an annotation spells it. */
export function valueOfType(type: string | undefined): Value | undefined {
  if (type === undefined) return undefined;
  return (
    byType.get(type) ??
    byType.getOrInsertComputed(type, () => {
      const bare = type.replace(/\?$/, "");
      const item = bare === "Instances" ? "Instance" : /^(?:List<|\{)(\w+)[>}]$/.exec(bare)?.[1];
      if (item) return { kind: "list", item: valueOfType(item) };
      if (CLASSES.has(bare)) return bare === "Object" ? undefined : { kind: "instance", className: bare };
      const isData = LIBRARIES.get(bare)?.kind === "datatype" && bare !== "SharedTable" && !/^Enums?$/.test(bare);
      return isData ? { kind: "datatype", name: bare } : undefined;
    })
  );
}

export function valueOfProperty({ type, className, enumName }: ApiProperty): Value | undefined {
  return enumName ? { kind: "datatype", name: "EnumItem", enumName } : valueOfType(className ?? type);
}

/** What a variable is when it may hold either. */
export function either(a: Value | undefined, b: Value | undefined): Value | undefined {
  if (a?.kind === "datatype" && b?.kind === "datatype") return a.name === b.name ? valueOfType(a.name) : undefined;
  if (a?.kind !== "instance" || b?.kind !== "instance") return undefined;
  if (a.node && a.node === b.node) return a;
  const name = a.name && b.name && a.name !== b.name ? undefined : (a.name ?? b.name);
  const isSame = a.className === b.className;
  return {
    kind: "instance",
    className: isSame ? a.className : "Instance",
    isExact: isSame && a.isExact && b.isExact,
    name,
  };
}
