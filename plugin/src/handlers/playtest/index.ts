import type { Handlers } from "../../call";
import { sendInput } from "./input";
import { playScript, startStopPlay } from "./running";

export const handlers: Handlers<"playtest"> = {
  start_stop_play: startStopPlay,
  play_script: playScript,
  send_input: sendInput,
};
