export interface Kind<Value> {
  methods?: Record<string, Callback>;
  getters?: Record<string, (value: Value) => unknown>;
  text?: (value: Value) => string;
  /** Compare by content, where the default is by identity. */
  isValue?: boolean;
  isMutable?: boolean;
}

/** Returns the function that turns a table of fields into a value of the datatype. */
export function define<Value>(name: string, kind: Kind<Value>): (fields: Partial<Value>) => Value;
export function expect<Name extends keyof CheckableTypes>(value: unknown, name: Name): CheckableTypes[Name];
/** Rounds to the 32 bits in which the engine keeps most numbers. */
export function float(value: number | string): number;
/** Throws, and makes a test's verdict inconclusive. */
export function needsStudio(what: string): never;
