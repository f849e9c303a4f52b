// What Roblox knows about users: what they own, and their groups and policies.

import { idText, Table, unixMilliseconds } from "./backend";

export type Ownable = "pass" | "asset" | "bundle" | "badge" | "subscription";

export const pairKey = (userId: number, id: number | string): string =>
  `${idText(userId)}/${typeIs(id, "number") ? idText(id) : id}`;

const owned = (kind: Ownable): Table<{ since: number }> => new Table(`owned/${kind}`);

/** Unix milliseconds, or nothing if the user lacks it. */
export const ownedSince = (kind: Ownable, userId: number, id: number | string): number | undefined =>
  owned(kind).get(pairKey(userId, id))?.since;

export const owns = (kind: Ownable, userId: number, id: number | string): boolean =>
  ownedSince(kind, userId, id) !== undefined;

export function setOwned(kind: Ownable, userId: number, id: number | string, isOwned = true): void {
  if (isOwned !== owns(kind, userId, id))
    owned(kind).put(pairKey(userId, id), isOwned ? { since: unixMilliseconds() } : undefined);
}

/** By user and group. */
export const memberships = new Table<{ rank: number; role: string }>("groups");
/** By user: the fields that differ from the usual policy. */
export const policies = new Table<Record<string, unknown>>("policies");
/** By kind and id: what a test has said about a product, a badge or a group. */
export const descriptions = new Table<Record<string, unknown>>("info");

export function described(kind: string, id: number, usual: object): Record<string, unknown> {
  return { ...usual, ...descriptions.get(`${kind}/${idText(id)}`) };
}
