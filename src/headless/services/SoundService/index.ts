// https://create.roblox.com/docs/reference/engine/classes/SoundService

import * as place from "../../luau/model/place";
import * as tree from "../../luau/model/tree";
import * as tuples from "../../luau/tuples";
import { define } from "../define";

let listener = tuples.pack(Enum.ListenerType.Camera, undefined);

define("SoundService", {
  modelled: {
    GetListener: () => tuples.unpack(listener),
    SetListener: (_, kind, subject) => {
      listener = tuples.prepend(kind, subject);
    },
  },
  approximated: {
    GetMixerTime: place.secondsRunning,
    PlayLocalSound: (_, sound) => {
      if (!tree.isA(sound, "Sound")) error("SoundService:PlayLocalSound only works on a Sound", 0);
      sound.object.Play();
    },
  },
});
