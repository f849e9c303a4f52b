/** How instances are named on the other side. */
export interface Links {
  idOf: (object: Instance) => number | undefined;
  objectOf: (id: number) => Instance | undefined;
}

/** Copies tables as remotes and bindables do. */
export function copy<Value>(value: Value): Value;
export function pack(value: unknown, links?: Links): WireValue;
export function unpack(packed: WireValue | undefined, links?: Links): unknown;
export function packAll(values: Tuple, links?: Links): WireValue[];
export function unpackAll(packed: WireValue[], links?: Links): Tuple;
