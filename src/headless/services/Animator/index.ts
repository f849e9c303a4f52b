// https://create.roblox.com/docs/reference/engine/classes/Animator
import { define, FIRED } from "../define";
import { advance, loadTrack } from "./tracks";

define("Animator", {
  modelled: {
    EvaluationThrottled: { initial: false },
    AnimationPlayed: FIRED,
    GetPlayingAnimationTracks: (animator) => (animator.activeTracks ?? []).map(({ node }) => node.object),
    GetTrackByAnimationId: (animator, id) => animator.tracksById?.get(id)?.node.object,
  },
  approximated: {
    LoadAnimation: (animator, animation) => {
      if (!animator.inGame) error("Cannot load the AnimationClipProvider Service.", 0);
      return loadTrack(animator, animation).node.object;
    },
    StepAnimations: (animator, seconds) => {
      for (const track of table.clone(animator.activeTracks ?? [])) advance(track, seconds);
    },
  },
});
