// The timing of animation tracks. They move no joints.
import * as host from "../../luau/host";
import * as replication from "../../luau/model/replication";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import session from "../../luau/session";
import { localPlayer, serverId } from "../Players/joining";
import { type Clip, clipOf } from "./clips";

export interface Track {
  node: Node<AnimationTrack>;
  animator: Node;
  clip: Clip;
  /** Names it in every DataModel. */
  key: string;
  isMirror?: boolean;
  time: number;
  weight: number;
  /** Weight gained or lost in a second. */
  fadeRate: number;
}

declare global {
  interface NodeState {
    track?: Track;
    /** The tracks of an Animator that are playing or fading out. */
    activeTracks?: Track[];
    tracksById?: Map<string, Track>;
  }
}

const active: Track[] = [];
const mirrors = new Map<string, Track>();
const { get, set } = store;

export function loadTrack(animator: Node, animation: Node<Animation>): Track {
  const id = animation.object.AnimationId;
  const clip = clipOf(id);
  const node = store.create("AnimationTrack", animation.name, {
    Animation: animation.object,
    Looped: clip.isLooped,
    Priority: clip.priority,
  });
  node.track = { node, animator, clip, key: `${session.id} ${node.id}`, time: 0, weight: 0, fadeRate: 0 };
  animator.tracksById ??= new Map();
  if (!animator.tracksById.has(id)) animator.tracksById.set(id, node.track);
  return node.track;
}

/** The server's tracks reach every client, and a client's reach the others only for its own character. */
function share({ animator, key, node, isMirror }: Track, isPlaying: boolean): void {
  const [id, player, server] = [replication.links.idOf(animator.object), localPlayer(), serverId()];
  if (isMirror || id === undefined) return;
  const isOwn =
    server !== undefined && player !== undefined && tree.isInside(animator, store.getNode(player, "Character"));
  const cue = {
    key,
    animator: id,
    asset: get(node, "Animation")?.AnimationId ?? "",
    speed: get(node, "Speed"),
    isLooped: get(node, "Looped"),
    isPlaying,
  };
  for (const peer of isOwn ? [server] : replication.clients) host.post(peer, "animation", session.id, cue);
}

export function fadeTo(track: Track, weight: number, seconds: number): void {
  set(track.node, "WeightTarget", weight);
  if (seconds <= 0) track.weight = weight;
  track.fadeRate = seconds > 0 ? math.abs(weight - track.weight) / seconds : 0;
}

export function play(track: Track, fadeSeconds: number, weight: number, speed: number): void {
  const { node, animator } = track;
  track.time = speed < 0 ? track.clip.length : 0;
  set(node, "Speed", speed);
  fadeTo(track, weight, fadeSeconds);
  animator.activeTracks ??= [];
  if (!active.includes(track)) for (const list of [active, animator.activeTracks]) list.push(track);
  set(node, "IsPlaying", true);
  tree.fire(animator, "AnimationPlayed", node.object);
  if (animator.parent) tree.fire(animator.parent, "AnimationPlayed", node.object);
  share(track, true);
}

export function stop(track: Track, fadeSeconds: number): void {
  if (!get(track.node, "IsPlaying")) return;
  fadeTo(track, 0, fadeSeconds);
  set(track.node, "IsPlaying", false);
  tree.fire(track.node, "Stopped");
  share(track, false);
}

/** Fires what lies in the stretch, which holds its start but not its end. */
function fireCues({ node, clip }: Track, from: number, to: number): void {
  const isCrossed = (time: number): boolean => (from <= to ? time >= from && time < to : time <= from && time > to);
  for (const { time, name, value } of clip.cues) {
    if (!isCrossed(time)) continue;
    if (value !== undefined) tree.fire(node, `marker ${name}`, value);
    else if (name !== "Keyframe") tree.fire(node, "KeyframeReached", name);
  }
  // An asset's markers are unknown, so each that a script asks for comes half-way.
  if (clip.source || !isCrossed(clip.length / 2)) return;
  for (const name of node.markerNames ?? []) tree.fire(node, `marker ${name}`, "");
}

export function advance(track: Track, seconds: number): void {
  const { node, clip, animator, time: from } = track;
  const gap = get(node, "WeightTarget") - track.weight;
  const reach = track.fadeRate * seconds;
  track.weight = math.abs(gap) <= reach ? get(node, "WeightTarget") : track.weight + math.sign(gap) * reach;
  if (get(node, "IsPlaying") && animator.inGame) {
    const to = from + seconds * get(node, "Speed");
    const isPast = to > clip.length || to < 0;
    const wraps = isPast && get(node, "Looped") && clip.length > 0;
    track.time = wraps ? to % clip.length : math.clamp(to, 0, clip.length);
    fireCues(track, from, to);
    if (wraps) {
      tree.fire(node, "DidLoop");
      fireCues(track, to < 0 ? clip.length : 0, track.time);
    } else if (isPast && !get(node, "Looped")) stop(track, 0.3);
  } else if (!animator.inGame) stop(track, 0);
  if (get(node, "IsPlaying") || track.weight > 0) return;
  for (const list of [active, animator.activeTracks ?? []]) list.remove(list.indexOf(track));
  mirrors.delete(track.key);
  tree.fire(node, "Ended");
}

// In edit, tracks move only through Animator:StepAnimations.
if (session.role !== "edit") {
  scheduler.frameListeners.push({
    isActive: () => active.size() > 0,
    step: (seconds) => {
      for (const track of table.clone(active)) advance(track, seconds);
    },
  });
}

host.on.animation = (peer, cue) => {
  const animator = tree.nodeOf(replication.links.objectOf(cue.animator));
  for (const client of replication.clients) if (client !== peer) host.post(client, "animation", session.id, cue);
  let mirror = mirrors.get(cue.key);
  if (!animator || !cue.isPlaying) return mirror && stop(mirror, 0.1);
  mirror ??= loadTrack(
    animator,
    store.create("Animation", undefined, { AnimationContent: Content.fromUri(cue.asset) }),
  );
  [mirror.key, mirror.isMirror] = [cue.key, true];
  mirrors.set(cue.key, mirror);
  set(mirror.node, "Looped", cue.isLooped);
  play(mirror, 0.1, 1, cue.speed);
};
