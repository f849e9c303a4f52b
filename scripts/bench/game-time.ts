import { startHub } from "../../test/support/hub.ts";
import { openStudio } from "../../test/support/studio.ts";
import { figure, millisecondsOf, type Row } from "./report/figures.ts";

const GAME_SECONDS = 60;

/** How far ahead of the wall clock a one-shot test runs, with its start and stop counted in. */
export async function measure(): Promise<Row[]> {
  const hub = await startHub();
  const studio = await openStudio(hub);
  const code = `game:GetService("RunService").Heartbeat:Connect(function() end) task.wait(${GAME_SECONDS})`;
  try {
    const play = () => hub.call("run_script_in_play_mode", { code, timeoutSeconds: GAME_SECONDS * 2 });
    const milliseconds = await millisecondsOf(play);
    return [
      {
        measure: `A one-shot test of ${GAME_SECONDS} game seconds in the example place, with one player`,
        value: `${figure(milliseconds)} ms`,
        target: "faster than the wall clock",
        met: milliseconds < GAME_SECONDS * 1000,
      },
    ];
  } finally {
    await studio.kill();
    await hub.close();
  }
}
