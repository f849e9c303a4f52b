// https://create.roblox.com/docs/reference/engine/classes/TweenBase

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import { define, FIRED } from "../define";
import { blend } from "../TweenService/blending";
import { ease } from "../TweenService/easing";

type Values = Record<string, unknown>;

declare global {
  interface NodeState {
    goals?: Values;
    /** Where a tween that is playing or paused has got to. */
    progress?: { starts: Values; elapsed: number };
  }
}

const State = Enum.PlaybackState;

const playing = new Set<Node>();

const targetOf = (tween: Node): Values => store.get(tween, "Instance") as unknown as Values;

function stop(tween: Node, state: Enum.PlaybackState): void {
  playing.delete(tween);
  store.set(tween, "PlaybackState", state);
  if (state === State.Paused) return;
  tween.progress = undefined;
  tree.fire(tween, "Completed", state);
}

function advance(tween: Node, seconds: number): void {
  const { progress, goals = {} } = tween;
  if (!progress) return;
  const [info, target] = [store.get(tween, "TweenInfo"), targetOf(tween)];
  progress.elapsed += seconds;
  const legs = info.Reverses ? 2 : 1;
  const cycle = math.max(info.DelayTime + info.Time * legs, 1e-6);
  const isOver = info.RepeatCount >= 0 && progress.elapsed >= cycle * (info.RepeatCount + 1);
  const moving = (progress.elapsed % cycle) - info.DelayTime;
  store.set(tween, "PlaybackState", moving < 0 && !isOver ? State.Delayed : State.Playing);
  if (progress.elapsed < info.DelayTime) return;
  const position = isOver ? legs : math.max(moving, 0) / math.max(info.Time, 1e-6);
  const alpha = ease(1 - math.abs(1 - position), info.EasingStyle, info.EasingDirection);
  for (const [name, start] of pairs(progress.starts)) target[name] = blend(start, goals[name], alpha);
  if (isOver) stop(tween, State.Completed);
}

scheduler.frameListeners.push({
  isActive: () => !playing.isEmpty(),
  step: (seconds) => {
    // A set's own order differs from run to run.
    for (const tween of [...playing].sort((a, b) => a.id < b.id)) {
      if (playing.has(tween) && !pcall(advance, tween, seconds)[0]) stop(tween, State.Cancelled);
    }
  },
});

function play(tween: Node): void {
  const { goals = {} } = tween;
  const target = targetOf(tween);
  for (const other of table.clone(playing)) {
    if (other === tween || targetOf(other) !== target) continue;
    for (const [name] of pairs(goals))
      if (playing.has(other) && other.goals?.[name] !== undefined) stop(other, State.Cancelled);
  }
  if (!tween.progress) {
    tween.progress = { starts: {}, elapsed: 0 };
    for (const [name] of pairs(goals)) tween.progress.starts[name] = target[name];
  }
  playing.add(tween);
  const isDelayed = tween.progress.elapsed < store.get(tween, "TweenInfo").DelayTime;
  store.set(tween, "PlaybackState", isDelayed ? State.Delayed : State.Playing);
}

define("TweenBase", {
  modelled: {
    PlaybackState: { initial: State.Begin },
    Completed: FIRED,
    Play: play,
    Pause: (tween) => {
      if (store.get(tween, "PlaybackState") === State.Playing) stop(tween, State.Paused);
    },
    Cancel: (tween) => {
      if (tween.progress) stop(tween, State.Cancelled);
    },
  },
});
