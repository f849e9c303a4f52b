// https://create.roblox.com/docs/reference/engine/classes/Instance
import * as objects from "../../luau/model/object";
import * as rows from "../../luau/model/rows";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import session from "../../luau/session";
import { define, FIRED } from "../define";
import { propertyOf } from "../Object";
import { queryDescendants } from "./query";
import { waitForChild } from "./waiting";

const MAX_NAME = 100;
const ATTRIBUTE_TYPES = new Set<string>([
  "nil",
  "string",
  "boolean",
  "number",
  "UDim",
  "UDim2",
  "BrickColor",
  "Color3",
  "Vector2",
  "Vector3",
  "CFrame",
  "NumberSequence",
  "ColorSequence",
  "NumberRange",
  "Rect",
  "Font",
  "EnumItem",
]);

type Matcher = (node: Node, wanted: string) => boolean | undefined;

const isNamed: Matcher = (node, name) => node.name === name;
const isOfClass: Matcher = (node, className) => node.class.name === className;
const isA: Matcher = (node, className) => node.class.isA[className as ClassName];

function findChild(node: Node, matches: Matcher, wanted: string, recursive?: boolean): Instance | undefined {
  let current = node.first;
  while (current && !matches(current, wanted)) current = recursive ? tree.following(current, node) : current.next;
  return current?.object;
}

function findAncestor(node: Node, matches: Matcher, wanted: string): Instance | undefined {
  let current = node.parent;
  while (current && !matches(current, wanted)) current = current.parent;
  return current?.object;
}

function shortened(name: string): string {
  if (name.size() <= MAX_NAME) return name;
  const cut = typeIs(utf8.len(name)[0], "number") ? utf8.offset(name, MAX_NAME + 1) : MAX_NAME + 1;
  return cut === undefined ? name : name.sub(1, cut - 1);
}

function checkAttribute(name: string, value: unknown): void {
  if (name.size() > MAX_NAME) error("Attribute name exceeds 100 character limit", 0);
  if (name.find("^[%w_./-]+$")[0] === undefined) {
    error(`Attribute name "${name}" is not valid: only letters, digits and . - / _ are allowed`, 0);
  }
  if (name.sub(1, 3) === "RBX") error(`Attribute name "${name}" is not valid: the prefix RBX is reserved`, 0);
  if (!ATTRIBUTE_TYPES.has(typeOf(value))) error(`${typeOf(value)} is not a supported attribute type`, 0);
}

const defaultOf = (node: Node, name: string): unknown =>
  objects.read(tree.create(node.class.name) as Node, propertyOf(node, name));

export function addTag(node: Node, tag: string): void {
  if (tag === "" || tag.find("\0", 1, true)[0] !== undefined)
    error("A tag cannot be empty or hold a null character", 0);
  store.setTag(node, tag, true);
}

export const getTags = (node: Node): string[] => table.clone(node.tags ?? []);

define("Instance", {
  modelled: {
    Name: { get: (node) => node.name, set: (node, name) => tree.rename(node, shortened(name)) },
    Parent: {
      get: (node) => node.parent?.object,
      set: (node, parent) => tree.setParent(node, tree.nodeOf(parent)),
    },
    AncestryChanged: FIRED,
    AttributeChanged: FIRED,
    ChildAdded: FIRED,
    ChildRemoved: FIRED,
    DescendantAdded: FIRED,
    DescendantRemoving: FIRED,
    Destroying: FIRED,

    GetFullName: tree.fullName,
    GetChildren: (node) => {
      const children: Instance[] = [];
      for (let child = node.first; child; child = child.next) children.push(child.object);
      return children;
    },
    GetDescendants: (node) => tree.objects(tree.descendants(node)),
    QueryDescendants: queryDescendants,
    FindFirstChild: (node, name, recursive) => findChild(node, isNamed, name, recursive),
    FindFirstChildOfClass: (node, className) => findChild(node, isOfClass, className),
    FindFirstChildWhichIsA: (node, className, recursive) => findChild(node, isA, className, recursive),
    FindFirstAncestor: (node, name) => findAncestor(node, isNamed, name),
    FindFirstAncestorOfClass: (node, className) => findAncestor(node, isOfClass, className),
    FindFirstAncestorWhichIsA: (node, className) => findAncestor(node, isA, className),
    WaitForChild: (node, name, timeout?: number) =>
      (tree.child(node, name) ?? waitForChild(node, name, timeout))?.object,
    IsDescendantOf: tree.isInside,
    IsAncestorOf: (node, descendant) => tree.isInside(descendant, node),
    GetActor: (node) => (node.class.isA.Actor ? node.object : findAncestor(node, isA, "Actor")),
    // Whether an instance keeps its id in a playtest is not documented, so here it does not.
    GetDebugId: (node) => `${session.id}_${node.id}`,

    Clone: (node) => {
      const { name, service } = node.class;
      if (service || name === "DataModel" || name === "Terrain") error(`${name} cannot be cloned`, 0);
      return rows.clone(node)?.object;
    },
    Destroy: tree.destroy,
    ClearAllChildren: (node) => {
      for (const child of tree.children(node)) if (!child.isLocked) tree.destroy(child);
    },
    Remove: (node) => {
      for (const each of tree.descendants(node, true)) tree.setParent(each, undefined);
    },

    GetAttribute: store.attribute,
    GetAttributes: store.attributes,
    GetAttributeChangedSignal: (node, name) => tree.signal(node, `attribute ${name}`).public,
    SetAttribute: (node, name, value) => {
      checkAttribute(name, value);
      store.setAttribute(node, name, value);
    },
    HasTag: store.hasTag,
    AddTag: addTag,
    RemoveTag: (node, tag) => store.setTag(node, tag, false),
    GetTags: getTags,

    IsPropertyModified: (node, name) => objects.read(node, propertyOf(node, name)) !== defaultOf(node, name),
    ResetPropertyToDefault: (node, name) => {
      (node.object as unknown as Record<string, unknown>)[name] = defaultOf(node, name);
    },
  },
});
