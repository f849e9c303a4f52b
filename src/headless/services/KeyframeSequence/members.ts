import * as tree from "../../luau/model/tree";

/** The three methods by which a keyframe sequence, keyframe or pose lists, gains and loses children of one class. */
export const childMethods = (className: "Keyframe" | "KeyframeMarker" | "PoseBase" | "Pose") => ({
  list: (node: Node): Instance[] => tree.objects(tree.children(node), className),
  add: (node: Node, child: Node): void => tree.setParent(child, node),
  remove: (node: Node, child: Node): void => {
    if (child.parent === node) tree.setParent(child, undefined);
  },
});
