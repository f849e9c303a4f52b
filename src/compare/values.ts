import { type AttributeValue, type RbxInstance, type RbxValue, stringBytes } from "../rbxm/index.ts";

export type Value = RbxValue | AttributeValue;

/** The instance that a value points to. */
export function targetOf(value: Value | undefined): RbxInstance | undefined {
  const isLink = value?.type === "Ref" || value?.type === "Content";
  return isLink && value.value !== null && typeof value.value === "object" ? value.value : undefined;
}

export function isText(value: Value): value is RbxValue<"String" | "SharedString"> {
  return value.type === "String" || value.type === "SharedString";
}

const sameNumber = (a: number, b: number): boolean => a === b || (Number.isNaN(a) && Number.isNaN(b));

/** XML can spell a 32-bit float with more digits than it has. Whole numbers may be 32-bit integers. */
const single = (value: number): number => (Number.isInteger(value) ? value : Math.fround(value));
const sameSingle = (a: number, b: number): boolean => a === b || sameNumber(single(a), single(b));

/** Whether two values mean the same, whichever form of file each came from. References compare by identity. */
export function sameValue(a: Value, b: Value): boolean {
  if (isText(a) && isText(b)) {
    if (typeof a.value === "string" && typeof b.value === "string") return a.value === b.value;
    return Buffer.compare(stringBytes(a.value), stringBytes(b.value)) === 0;
  }
  if (a.type !== b.type) return false;
  const [left, right]: unknown[] = [a.value, b.value];
  if (left === right) return true;
  if (typeof left === "number") return (a.type === "Float32" ? sameSingle : sameNumber)(left, right as number);
  if (Array.isArray(left) && Array.isArray(right)) {
    return left.length === right.length && left.every((part, at) => sameSingle(part, right[at]));
  }
  // Studio fills in a font's cached face as it loads it.
  if (a.type === "Font" && b.type === "Font") {
    return a.value.family === b.value.family && a.value.weight === b.value.weight && a.value.style === b.value.style;
  }
  if (a.type === "UnknownBinary") return true;
  return !targetOf(a) && !targetOf(b) && Bun.deepEquals(left, right);
}

export function mix(hash: number, more: number): number {
  const mixed = Math.imul(hash ^ more, 0x85ebca6b);
  const spread = Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35);
  return spread ^ (spread >>> 16);
}

const double = new Float64Array(1);
const halves = new Int32Array(double.buffer);
const blobHashes = new WeakMap<Uint8Array, number>();

function mixNumber(hash: number, value: number): number {
  double[0] = single(value) || 0;
  return mix(mix(hash, halves[0]), halves[1]);
}

export const hashText = (text: string | Uint8Array): number => Bun.hash.xxHash32(text);

/** Equal values have equal hashes. A reference counts only by its target's name. */
export function hashValue(held: Value): number {
  const value: unknown = held.value;
  if (typeof value === "number") return mixNumber(1, value);
  if (typeof value === "string") return hashText(value);
  if (Array.isArray(value)) return value.reduce(mixNumber, 2);
  if (value instanceof Uint8Array) return blobHashes.getOrInsertComputed(value, hashText);
  if (held.type === "Font") return hashText(held.value.family);
  if (held.type === "EnumItem") return held.value.value;
  return hashText(targetOf(held)?.name ?? String(value));
}
