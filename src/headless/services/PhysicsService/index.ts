// https://create.roblox.com/docs/reference/engine/classes/PhysicsService
import * as store from "../../luau/model/store";
import session from "../../luau/session";
import { define } from "../define";
import { collide, type Group, groupsCollide, readGroups, writeGroups } from "./groups";

const MOST_GROUPS = 32;
const LONGEST_NAME = 100;

const named = (groups: Group[], wanted: string): Group | undefined => groups.find(({ name }) => name === wanted);

function edit(action: string, change: (groups: Group[]) => void): void {
  if (session.role === "client") error(`${action} can only be called on the server.`, 0);
  const groups = readGroups();
  change(groups);
  writeGroups(groups);
}

function checkName(name: string): void {
  if (name === "" || name.size() > LONGEST_NAME) error("Collision group names must have 1 to 100 characters.", 0);
}

function register(_: unknown, name: string): number {
  edit("RegisterCollisionGroup", (groups) => {
    checkName(name);
    if (name === "Default") error("Could not register collision group, the name Default is reserved.", 0);
    if (named(groups, name)) return;
    if (groups.size() >= MOST_GROUPS) error("Could not register collision group, the limit of 32 is reached.", 0);
    let id = 0;
    while (groups.some((group) => group.id === id)) id++;
    for (const group of groups) group.mask = bit32.replace(group.mask, 1, id);
    groups.push({ id, mask: bit32.bnot(0), name });
  });
  return existing(name).id;
}

function unregister(_: unknown, name: string): void {
  edit("UnregisterCollisionGroup", (groups) => {
    if (name === "Default") error("Could not remove collision group, the Default group cannot be removed.", 0);
    const group = named(groups, name);
    if (group) groups.remove(groups.indexOf(group));
  });
}

const existing = (name: string): Group => named(readGroups(), name) ?? error("Collision group does not exist.", 0);
const listed = (): Group[] =>
  readGroups().map((group) => ({ ...group, mask: group.mask >= 2 ** 31 ? group.mask - 2 ** 32 : group.mask }));

define("PhysicsService", {
  modelled: {
    RegisterCollisionGroup: (service, name) => void register(service, name),
    UnregisterCollisionGroup: unregister,
    RenameCollisionGroup: (_, from, to) =>
      edit("RenameCollisionGroup", (groups) => {
        checkName(to);
        if (from === "Default" || named(groups, to)) error(`Could not rename collision group ${from} to ${to}.`, 0);
        const group = named(groups, from);
        if (group) group.name = to;
      }),
    CollisionGroupSetCollidable: (_, first, second, collides) =>
      edit("CollisionGroupSetCollidable", (groups) => {
        const [a, b] = [named(groups, first), named(groups, second)];
        if (!a || !b) error("Both collision groups must be registered.", 0);
        if (collide(a, b) === collides) return;
        a.mask = bit32.replace(a.mask, collides ? 1 : 0, b.id);
        b.mask = bit32.replace(b.mask, collides ? 1 : 0, a.id);
      }),
    CollisionGroupsAreCollidable: (_, first, second) => groupsCollide(first, second),
    IsCollisionGroupRegistered: (_, name) => named(readGroups(), name) !== undefined,
    GetRegisteredCollisionGroups: () => listed().map(({ name, mask }) => ({ name, mask })),
    GetMaxCollisionGroups: () => MOST_GROUPS,

    CreateCollisionGroup: register,
    RemoveCollisionGroup: unregister,
    GetCollisionGroups: listed,
    GetCollisionGroupId: (_, name) => existing(name).id,
    GetCollisionGroupName: (_, id) => readGroups().find((group) => group.id === id)?.name ?? "",
    SetPartCollisionGroup: (_, part, name) => store.set(part, "CollisionGroup", existing(name).name),
    CollisionGroupContainsPart: (_, name, part) => store.get(part, "CollisionGroup") === existing(name).name,
  },
});
