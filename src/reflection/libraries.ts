import generated from "./libraries.generated.json";

export interface LibraryMember {
  /** What it is, or for a function what it returns. */
  type: string;
  /** For a function: each list of parameters that it takes. */
  overloads?: string[];
  deprecated?: true;
  replacement?: string;
}

/** A datatype, a library such as `task`, or the one named `globals`. */
export interface Library {
  kind: "datatype" | "library";
  /** What the global of this name holds. */
  statics: Record<string, LibraryMember>;
  /** What a value of this type has. */
  members: Record<string, LibraryMember>;
  operators?: string[];
}

export interface LibraryTable {
  libraries: Record<string, Library>;
  /** What to use in place of a deprecated `Class.Member` or `Enum.Name.Item`. */
  replacements: Record<string, string>;
}

const table = generated as unknown as LibraryTable;
// Names come from users' scripts, and `constructor` is not a member of anything.
for (const { statics, members } of Object.values(table.libraries)) {
  for (const record of [statics, members]) Object.setPrototypeOf(record, null);
}

export const LIBRARIES: ReadonlyMap<string, Library> = new Map(Object.entries(table.libraries));
export const GLOBALS = table.libraries.globals.statics;

export function replacementFor(owner: string, member: string): string | undefined {
  return table.replacements[`${owner}.${member}`];
}
