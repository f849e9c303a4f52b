import type { Call } from "../call";
import { captureOutput, now, type RawLine } from "../console/capture";
import { Dispatcher } from "../dispatcher";
import { Excerpt } from "../portable/excerpt";
import { decode } from "../portable/json";
import type { Answer } from "../portable/wire.generated";
import { Channel, forEachConnection, type Introduction } from "./channel";
import { watchWaits } from "./waits";

/** For one batch. A game that prints in a tight loop must not swamp the edit copy; errors always pass. */
const MOST_LINES = 2000;

/** The plugin inside a playtest. Clients have no HTTP and sockets leak there, so it talks only to the edit copy. */
export function startTestCopy(handle: (call: Call) => unknown): void {
  const RunService = game.GetService("RunService");
  let channel: Channel | undefined;
  let batch: Excerpt<RawLine> | undefined;
  const noteForWaits = watchWaits();

  const flush = (): void => {
    if (!channel || !batch) return;
    const lines = batch.lines((omitted, before) => ({
      level: "warning",
      text: `(${omitted} lines in a burst were not kept here)`,
      time: before?.time ?? now(),
      marksGap: true,
    }));
    batch = undefined;
    channel.send({ lines });
  };
  const pass = (line: RawLine): void => {
    if (!batch) task.defer(flush);
    batch ??= new Excerpt(MOST_LINES / 2, ({ level }) => (level === "error" || level === "info" ? 0 : 1));
    batch.add(line);
  };
  captureOutput((line) => {
    noteForWaits(line);
    pass(line);
  });
  if (RunService.IsServer()) {
    game
      .GetService("Players")
      .PlayerAdded.Connect(() => pass({ level: "info", text: "", time: now(), marksJoin: true }));
  }

  const dispatcher = new Dispatcher(handle, (text) => {
    flush();
    const answer = decode<Answer>(text);
    const refusal = channel?.send({ answer });
    if (refusal === undefined) return;
    const message = `It ran, but Studio did not pass its answer out of the playtest: ${refusal}`;
    channel?.send({ answer: { id: answer.id, error: { code: "failed", message, hint: "Ask for less." } } });
  });
  forEachConnection(Enum.PluginConnectionTargetType.Edit, (connection) => {
    const introduction: Introduction = {
      role: RunService.IsServer() ? "server" : "client",
      mode: RunService.IsRunMode() ? "run" : "play",
    };
    channel = new Channel(connection, ({ call, cancel, introduce }) => {
      if (introduce) channel?.send({ introduction });
      if (call) dispatcher.receive(call);
      if (cancel !== undefined) dispatcher.cancel(cancel);
    });
    channel.send({ introduction });
    flush();
  });
}
