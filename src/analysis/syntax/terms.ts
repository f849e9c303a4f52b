// What is kept of a script once it is parsed. It does not depend on the place, so it lasts until the text changes.

interface Located {
  /** Its position in the script's `terms`. */
  index: number;
  line: number;
}

export interface Literal {
  op: "literal";
  value: string | number | boolean;
}

/** A local, a global of the script's own, a table's field, or the result of `a or b`. */
export interface Variable extends Located {
  op: "variable";
  /** All that is ever assigned to it, other than nil. What we cannot follow is undefined. */
  values: (Term | undefined)[];
  /** The type that it is annotated with. */
  type?: string;
  /** What the script sets its `Name` to. */
  givenName?: string;
}

export interface Global extends Located {
  op: "global";
  name: string;
  /** It is called or indexed, so nil would throw. */
  isUsed: boolean;
  isProtected: boolean;
}

export interface Member extends Located {
  op: "member";
  of: Term | undefined;
  name: string;
  isWrite: boolean;
  value: Term | undefined;
  /** It is on the right of an `and`, so it may never be reached. */
  isGuarded: boolean;
  /** It is inside a function that is handed to pcall. */
  isProtected: boolean;
}

export interface Method extends Located {
  op: "method";
  of: Term | undefined;
  name: string;
  args: (Term | undefined)[];
  isProtected: boolean;
  isGuarded: boolean;
  /** It runs as the script loads, outside every function. */
  isAtLoad: boolean;
}

export interface Call extends Omit<Method, "op" | "name"> {
  op: "call";
}

/** What a loop over `of` yields, or the argument at `position` of the event `of`. */
export interface Yielded extends Located {
  op: "yielded";
  of: Term | undefined;
  position?: number;
}

export interface Table {
  op: "table";
  fields: Map<string, Variable>;
}

export interface Closure {
  op: "function";
  parameters: Variable[];
}

export type Indexed = Variable | Global | Member | Method | Call | Yielded;
export type Term = Indexed | Literal | Table | Closure;

export interface FunctionEntry {
  signature: string;
  line: number;
  endLine: number;
}

export interface Syntax {
  terms: Indexed[];
  /** The globals that the script itself assigns. */
  globals: Map<string, Variable>;
  locals: Set<string>;
  result: Term | undefined;
  functions: FunctionEntry[];
  /** The keys of its tables and table types. */
  fields: Set<string>;
  /** Its strings, other than the names that it only looks up. */
  strings: Set<string>;
  /** The names that it gives to instances. One that ends in `*` is a prefix. */
  givenNames: Set<string>;
  /** It calls IsServer or IsClient, so parts of it may run on one side only. */
  asksSide: boolean;
  /** It uses getfenv or setfenv, so it may have any global. */
  changesEnvironment: boolean;
  /** Why it could not be parsed. */
  problem?: string;
}

/** Follows variables that only ever hold one thing. */
export function soleValue(term: Term | undefined): Term | undefined {
  let current = term;
  for (let hops = 0; current?.op === "variable" && hops < 20; hops++) {
    current = current.values.length === 1 ? current.values[0] : undefined;
  }
  return current;
}

export const CHILD_LOOKUPS = new Set(["WaitForChild", "FindFirstChild", "findFirstChild"]);
