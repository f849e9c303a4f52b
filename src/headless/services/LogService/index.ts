// https://create.roblox.com/docs/reference/engine/classes/LogService

import * as values from "../../luau/model/values";
import * as output from "../../luau/output";
import session from "../../luau/session";
import { define, FIRED } from "../define";

function logger(level: OutputLevel): (node: unknown, message: string, context?: Record<string, unknown>) => void {
  return (_, message, context) => {
    const [text] = message.gsub("{([%w_]+)}", (key) =>
      context?.[key] === undefined ? undefined : tostring(context[key]),
    );
    output.write(level, text);
  };
}

define("LogService", {
  modelled: {
    MessageOut: FIRED,
    Output: logger("Output"),
    Info: logger("Info"),
    Warn: logger("Warning"),
    ClearOutput: () => output.history.clear(),
    GetLogHistory: () => (session.quirks.staleLogHistory ? [] : values.copy(output.history)),
  },
});
