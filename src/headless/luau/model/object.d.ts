import type { Member } from "./classes";

/** Nothing for a member that scripts cannot see. */
export function member(node: Node, key: string): Member | undefined;
/** Reads a property as the running script would. */
export function read(node: Node, member: Member): unknown;
