// https://create.roblox.com/docs/reference/engine/classes/Object

import type { Member } from "../../luau/model/classes";
import * as objects from "../../luau/model/object";
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";

export function propertyOf(node: Node, name: string): Member {
  const member = objects.member(node, name);
  return member?.kind === "property" ? member : error(`${name} is not a valid property name.`, 0);
}

define("Object", {
  modelled: {
    ClassName: { get: (node) => node.class.name },
    Changed: FIRED,
    IsA: (node, className) => node.class.isA[className as ClassName] === true,
    GetPropertyChangedSignal: (node, name) =>
      tree.signal(node, `${propertyOf(node as Node, name).name} changed`).public,
  },
});
