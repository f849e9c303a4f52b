// https://create.roblox.com/docs/reference/engine/classes/AudioPlayer

import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import { define, FIRED } from "../define";
import { playbackOf } from "../playback";
import { wired } from "../Wire/pins";

const playback = playbackOf({
  playing: "IsPlaying",
  looped: "Looping",
  onLoop: (player) => tree.fire(player, "Looped"),
});
const scheduled = new Map<number, thread>();
let lastAction = 0;

const control =
  (isPlaying: boolean) =>
  (player: Node, atTime: number | undefined): number | undefined => {
    if (atTime === undefined) return void store.set(player, "IsPlaying", isPlaying);
    const action = ++lastAction;
    const apply = (): void => {
      scheduled.delete(action);
      store.set(player, "IsPlaying", isPlaying);
    };
    scheduled.set(action, task.delay(atTime - place.secondsRunning(), scheduler.create(apply, scheduler.ENGINE)));
    return action;
  };

define("AudioPlayer", {
  modelled: {
    ...wired([], ["Output"]),
    IsPlaying: { initial: false, ...playback.playState },
    PlaybackSpeed: playback.retime,
    TimePosition: playback.timePosition,
  },
  approximated: {
    Play: control(true),
    Stop: control(false),
    Cancel: (_, action = 0) => {
      const timer = scheduled.get(action);
      if (timer) task.cancel(timer);
      return scheduled.delete(action);
    },
    TimeLength: { from: ["AudioContent"], get: playback.length },
    IsReady: { from: ["AudioContent"], get: (player) => playback.length(player) > 0 },
    Ended: FIRED,
    Looped: FIRED,
  },
});
