import { type Clock, systemClock } from "../../open-cloud/clock.ts";
import type { Handlers } from "../handler.ts";
import { download } from "./download.ts";
import { Gate } from "./gate.ts";
import { Publishing } from "./publishing.ts";
import { serverErrors } from "./server-logs.ts";
import { runTask } from "./tasks.ts";

export function liveHandlers(clock: Clock): Handlers<"live"> {
  const gate = new Gate(clock);
  const publishing = new Publishing(gate);
  return {
    publish_place: (input, call) => publishing.handle(input, call),
    download_place: (input, call) => download(gate, input, call),
    run_in_cloud: (input, call) => runTask(gate, input, call),
    get_server_logs: (input, call) => serverErrors(gate, input, call),
  };
}

export const handlers: Handlers<"live"> = liveHandlers(systemClock);
