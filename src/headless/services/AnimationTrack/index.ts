// https://create.roblox.com/docs/reference/engine/classes/AnimationTrack
import * as kinds from "../../luau/datatypes/kinds";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { fadeTo, play, stop, type Track } from "../Animator/tracks";
import { define, FIRED } from "../define";

declare global {
  interface NodeState {
    markerNames?: string[];
    parameters?: Record<string, unknown>;
  }
}

const FADE_SECONDS = 0.1;
const trackOf = (node: Node): Track => node.track as Track;

define("AnimationTrack", {
  modelled: {
    Animation: { initial: store.NONE },
    IsPlaying: { initial: false },
    Looped: { initial: false },
    Priority: { initial: Enum.AnimationPriority.Core },
    Speed: { initial: 1 },
    WeightTarget: { initial: 0 },
    WeightCurrent: { get: (node) => trackOf(node).weight },
    TimePosition: {
      get: (node) => trackOf(node).time,
      set: (node, seconds) => {
        trackOf(node).time = math.clamp(seconds, 0, trackOf(node).clip.length);
      },
    },
    Stopped: FIRED,
    Ended: FIRED,
    DidLoop: FIRED,
    Stop: (node, fade = FADE_SECONDS) => stop(trackOf(node), fade),
    AdjustSpeed: (node, speed = 1) => store.set(node, "Speed", speed),
    AdjustWeight: (node, weight = 1, fade = FADE_SECONDS) =>
      store.get(node, "IsPlaying") && fadeTo(trackOf(node), weight, fade),
    GetParameter: (node, key) => node.parameters?.[key],
    SetParameter: (node, key, value) => {
      node.parameters = { ...node.parameters, [key]: value };
    },
    GetTimeOfKeyframe: (node, wanted) => {
      const { cues, source } = trackOf(node).clip;
      if (!source) kinds.needsStudio("Finding a keyframe of an animation asset");
      return (
        cues.find(({ name, value }) => name === wanted && value === undefined)?.time ??
        error("Could not find a keyframe by that name!", 0)
      );
    },
  },
  approximated: {
    Length: { get: (node) => trackOf(node).clip.length },
    KeyframeReached: FIRED,
    Play: (node, fade = FADE_SECONDS, weight = 1, speed = 1) => play(trackOf(node), fade, weight, speed),
    GetMarkerReachedSignal: (node, name) => {
      node.markerNames ??= [];
      if (!node.markerNames.includes(name)) node.markerNames.push(name);
      return tree.signal(node, `marker ${name}`).public;
    },
  },
});
