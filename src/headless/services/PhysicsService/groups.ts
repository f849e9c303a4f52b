// Collision groups, as the Workspace stores them.

import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";

export interface Group {
  id: number;
  /** A bit for each group's id: whether the two collide. */
  mask: number;
  name: string;
}

const VERSION = 1;
const ENTRY = "<BBI4s1";
const MASK_BYTES = 4;

export function readGroups(): Group[] {
  const workspace = place.service("Workspace");
  const data = store.get(workspace, "CollisionGroupData");
  const groups: Group[] = [];
  for (let at = 3; at < data.size(); ) {
    const [id, , mask, name, after] = string.unpack(ENTRY, data, at) as LuaTuple<
      [number, number, number, string, number]
    >;
    groups.push({ id, mask, name });
    at = after;
  }
  if (groups.size() <= 1 && workspace.edits?.CollisionGroupData === undefined) {
    // Older files hold them as text.
    const older: Group[] = [];
    for (const [name, id, mask] of store.get(workspace, "CollisionGroups").gmatch("([^\\^]+)%^(%d+)%^(%-?%d+)"))
      older.push({ id: tonumber(id) as number, mask: bit32.bor(tonumber(mask) as number), name: name as string });
    if (older.size() > 1) return older;
  }
  return groups.isEmpty() ? [{ id: 0, mask: bit32.bnot(0), name: "Default" }] : groups;
}

export function writeGroups(groups: Group[]): void {
  const entries = groups.map(({ id, mask, name }) => string.pack(ENTRY, id, MASK_BYTES, mask, name));
  store.set(place.service("Workspace"), "CollisionGroupData", string.char(VERSION, groups.size()) + entries.join(""));
}

export const collide = (a: Group, b: Group): boolean => bit32.extract(a.mask, b.id) === 1;

/** Groups that are not registered collide with everything. */
export function groupsCollide(first: string, second: string): boolean {
  const groups = readGroups();
  const [a, b] = [groups.find(({ name }) => name === first), groups.find(({ name }) => name === second)];
  return !a || !b || collide(a, b);
}
