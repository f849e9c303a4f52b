// https://create.roblox.com/docs/reference/engine/classes/AnalyticsService

import session from "../../luau/session";
import * as tuples from "../../luau/tuples";
import { define } from "../define";
import { logCall } from "../web/backend";

/** Logs the call, with its arguments after the player under these names. */
function logging(method: string, names: string[]): (service: Node, player: Node, ...rest: unknown[]) => void {
  return (_, player, a, b, c, d, e, f, g) => {
    if (session.role === "client") error(`AnalyticsService:${method} can only be called from the server`, 0);
    const [args, fields] = [tuples.pack(a, b, c, d, e, f, g), { player: player.object } as Record<string, unknown>];
    names.forEach((name, index) => {
      fields[name] = args[index + 1];
    });
    logCall(method, fields);
  };
}

const PROGRESS = ["progressionPathName", "level", "levelName", "customFields"];

define("AnalyticsService", {
  approximated: {
    LogCustomEvent: logging("LogCustomEvent", ["eventName", "value", "customFields"]),
    LogEconomyEvent: logging("LogEconomyEvent", [
      "flowType",
      "currencyType",
      "amount",
      "endingBalance",
      "transactionType",
      "itemSku",
      "customFields",
    ]),
    LogFunnelStepEvent: logging("LogFunnelStepEvent", [
      "funnelName",
      "funnelSessionId",
      "step",
      "stepName",
      "customFields",
    ]),
    LogOnboardingFunnelStepEvent: logging("LogOnboardingFunnelStepEvent", ["step", "stepName", "customFields"]),
    LogProgressionEvent: logging("LogProgressionEvent", [
      "progressionPathName",
      "status",
      "level",
      "levelName",
      "customFields",
    ]),
    LogProgressionStartEvent: logging("LogProgressionStartEvent", PROGRESS),
    LogProgressionCompleteEvent: logging("LogProgressionCompleteEvent", PROGRESS),
    LogProgressionFailEvent: logging("LogProgressionFailEvent", PROGRESS),
    FireCustomEvent: logging("FireCustomEvent", ["eventCategory", "customData"]),
    FireLogEvent: logging("FireLogEvent", ["logLevel", "message", "debugInfo", "customData"]),
    FireEvent: (_, category, value) => logCall("FireEvent", { category, value }),
  },
});
