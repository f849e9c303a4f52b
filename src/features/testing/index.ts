import { runCode } from "../../contract/code.ts";
import { Failure } from "../../contract/errors.ts";
import type { OutputOf } from "../../contract/operation.ts";
import { runScriptInPlayMode } from "../../contract/playtest.ts";
import { RUN_SECONDS } from "../../contract/testing.ts";
import type { WindowCall } from "../../hub/calls/context.ts";
import { askEngine } from "../../hub/transport/engine.ts";
import { type FileOf, runOf, summaryOf, type TestRun } from "../../testing/result.ts";
import { type EngineRun, type SuiteOptions, suiteSource } from "../../testing/suites.ts";
import type { Handlers } from "../handler.ts";
import { handlerFor } from "../index.ts";
import { Ownership } from "../rojo/ownership.ts";

export const handlers: Handlers<"testing"> = {
  run_tests: async ({ root, filter, target, coverage, timeoutSeconds: seconds }, call) => {
    if (coverage && target !== "edit") {
      throw new Failure(
        "invalid_argument",
        "Only a plugin may count lines, so coverage needs edit.",
        "Leave out target.",
      );
    }
    const rojo = await Ownership.of(call);
    const fileOf: FileOf = (names) => rojo?.fileOf(names);
    const options = { root, filter, coverage, seconds };
    const run =
      target === "edit" ? await inEdit(options, fileOf, call) : await inPlaytest(options, target, fileOf, call);
    const { summary, error } = summaryOf(run);
    if (error) throw new Failure(error.code, error.message, error.hint, summary);
    return summary;
  },
};

async function inEdit(options: SuiteOptions, fileOf: FileOf, call: WindowCall): Promise<TestRun> {
  const { engine } = call.window;
  if (engine?.runsSuites) {
    call.begin();
    const { report, notModelled } = await askEngine<EngineRun>(engine, call.home, { action: "suites", options });
    return { ...runOf(report, options, fileOf), notModelled };
  }
  const code = suiteSource({ ...options, loadsAfresh: true });
  const { returned } = await call.send(runCode, { code, timeoutSeconds: RUN_SECONDS }).catch(withoutOutput);
  return runOf(JSON.parse(returned[0] as string), options, fileOf);
}

async function inPlaytest(options: SuiteOptions, target: string, fileOf: FileOf, call: WindowCall): Promise<TestRun> {
  const input = { code: suiteSource(options), mode: "play", target, timeoutSeconds: RUN_SECONDS };
  const handler = await handlerFor(runScriptInPlayMode);
  const played = await Promise.resolve(handler?.run(input, call)).catch((thrown) => {
    // The game's own errors fail the playtest, although the suites have run.
    const { partial } = Failure.from(thrown);
    return typeof (partial as { value?: unknown })?.value === "string" ? partial : withoutOutput(thrown);
  });
  const { value, errors, notModelled = [] } = played as OutputOf<typeof runScriptInPlayMode>;
  return { ...runOf(JSON.parse(value as string), options, fileOf), errors, notModelled };
}

/** The partial output of the call that ran the suites is not this operation's. */
function withoutOutput(thrown: unknown): never {
  const { code, message, hint } = Failure.from(thrown);
  throw new Failure(code, message, hint);
}
