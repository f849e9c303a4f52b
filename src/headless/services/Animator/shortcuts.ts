// Humanoid and AnimationController pass these on to their Animator.

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";

const animatorOf = (owner: Node): Animator =>
  (tree.childOfClass(owner, "Animator") ?? store.create("Animator", undefined, undefined, owner)).object;

export const ANIMATOR_SHORTCUTS = {
  LoadAnimation: (owner: Node, animation: Node<Animation>) => animatorOf(owner).LoadAnimation(animation.object),
  GetPlayingAnimationTracks: (owner: Node) => animatorOf(owner).GetPlayingAnimationTracks(),
};
