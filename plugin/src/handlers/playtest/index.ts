import type { Handlers } from "../../call";
import { sendInput } from "./input";
import { playScript, startStopPlay } from "./running";
import { capturePixels } from "./screenshot";

export const handlers: Handlers<"playtest"> = {
  start_stop_play: startStopPlay,
  play_script: playScript,
  capture_pixels: capturePixels,
  send_input: sendInput,
};
