export type Kind = "parent" | "name" | "property" | "attribute" | "tag";

/** For `parent`, the values are nodes. For a property, they are edits: nil means the value that it was loaded with. */
export function observe(
  observer: (kind: Kind, node: Node, key: string | undefined, old: unknown, value: unknown) => void,
): void;
/** Makes a change with no checks. */
export const apply: Record<Kind, (node: Node, key: string | undefined, value: unknown) => void>;
