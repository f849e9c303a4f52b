// https://create.roblox.com/docs/reference/engine/classes/Sound

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import { define, FIRED } from "../define";
import { assetOf, playbackOf } from "../playback";
import { aliasOf } from "../property-specs";

declare global {
  interface NodeState {
    /** The TimePosition that a script last set, from which Play starts. */
    cue?: number;
  }
}

const playback = playbackOf({
  playing: "Playing",
  looped: "Looped",
  onLoop: (sound) => {
    sound.loops = (sound.loops ?? 0) + 1;
    tree.fire(sound, "DidLoop", assetOf(sound), sound.loops);
  },
});

function control(event: EventName, isPlaying: boolean, from?: (sound: Node) => number) {
  return (sound: Node<Sound>): void => {
    if (from) playback.run(sound, from(sound));
    store.set(sound, "Playing", isPlaying);
    if (event === "Stopped") sound.loops = 0;
    tree.fire(sound, event, assetOf(sound));
  };
}

define("Sound", {
  modelled: {
    Playing: playback.playState,
    PlaybackSpeed: playback.retime,
    AudioContent: {
      changed: (sound) => {
        const id = assetOf(sound);
        playback.run(sound, 0);
        if (id !== "") scheduler.later(() => tree.fire(sound, "Loaded", id));
      },
    },
    TimePosition: {
      ...playback.timePosition,
      set: (sound, seconds) => {
        sound.cue = seconds;
        playback.timePosition.set(sound, seconds);
      },
    },
    IsPlaying: aliasOf("Playing"),
    IsPaused: { from: ["Playing"], get: (sound) => !store.get(sound, "Playing") },
    MaxDistance: aliasOf("RollOffMaxDistance"),
    Played: FIRED,
    Paused: FIRED,
    Resumed: FIRED,
    Stopped: FIRED,
  },
  approximated: {
    Play: control("Played", true, (sound) => sound.cue ?? 0),
    Resume: control("Resumed", true),
    Pause: control("Paused", false),
    Stop: control("Stopped", false, () => 0),
    TimeLength: { from: ["AudioContent"], get: playback.length },
    IsLoaded: { from: ["AudioContent"], get: (sound) => assetOf(sound) !== "" },
    PlaybackLoudness: { initial: 0 },
    Loaded: FIRED,
    Ended: playback.wake,
    DidLoop: playback.wake,
  },
});
