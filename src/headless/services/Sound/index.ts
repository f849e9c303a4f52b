// https://create.roblox.com/docs/reference/engine/classes/Sound
import * as store from "../../luau/model/store";
import { define } from "../define";
import { aliasOf } from "../property-specs";

const play = (sound: Node<Sound>): void => store.set(sound, "Playing", true);
const pause = (sound: Node<Sound>): void => store.set(sound, "Playing", false);

define("Sound", {
  modelled: { IsPlaying: aliasOf("Playing") },
  // Nothing is heard, and a sound never ends by itself.
  approximated: { Play: play, Resume: play, Pause: pause, Stop: pause },
});
