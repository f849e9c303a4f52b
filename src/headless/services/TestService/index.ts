// https://create.roblox.com/docs/reference/engine/classes/TestService
import * as output from "../../luau/output";
import { define } from "../define";

const counts = { TestCount: 0, ErrorCount: 0, WarnCount: 0 };

function say(level: OutputLevel, text: string): void {
  if (level === "Error") counts.ErrorCount++;
  if (level === "Warning") counts.WarnCount++;
  output.write(level, text);
}

const checking =
  (passed: string, failed: string, level: OutputLevel) => (_: Node, isTrue: boolean, description?: string) => {
    counts.TestCount++;
    say(isTrue ? "Info" : level, `${isTrue ? passed : failed}: ${description ?? ""}`);
  };

define("TestService", {
  modelled: {
    TestCount: { get: () => counts.TestCount },
    ErrorCount: { get: () => counts.ErrorCount },
    WarnCount: { get: () => counts.WarnCount },
    Check: checking("Check passed", "Check failed", "Error"),
    Require: checking("Require passed", "Require failed. Test ended", "Error"),
    Warn: checking("Warning passed", "Warning", "Warning"),
    Checkpoint: (_, text) => say("Info", `Test checkpoint: ${text}`),
    Message: (_, text) => say("Info", `TestService: ${text}`),
    Error: (_, text) => say("Error", `TestService: ${text}`),
    Fail: (_, text) => say("Error", `TestService: ${text}`),
    Done: () => say("Info", "Testing Done"),
  },
});
