import type { Cost } from "../debug/profiler";
import { locateScript } from "./game-errors";
import { peers, targets } from "./peers";

const ANSWER_SECONDS = 5;

/** A warning about each script that holds up every frame of the running test. */
export function slowScriptNote(): string | undefined {
  const asked = targets().mapFiltered((source) => {
    const answer = peers.get(source)?.begin("find_slow_function", {}).answer;
    return answer && { source, answer };
  });
  const warnings = asked.mapFiltered(({ source, answer }) => {
    const slow = (answer.wait(ANSWER_SECONDS)?.result as { slow?: Cost } | undefined)?.slow;
    const where =
      slow && `${locateScript(slow.script).script}:${slow.line}${slow.name === undefined ? "" : ` (${slow.name})`}`;
    return slow && `${where} holds up every frame of ${source} for about ${math.round(slow.ownMs)} ms.`;
  });
  return warnings.isEmpty() ? undefined : `${warnings.join(" ")} profile_game, in the toolset debug, tells more.`;
}
