import type { Call, Input, Output } from "../../call";
import { consoleBuffer, type Line, lastOf } from "../../console/buffer";
import { type Action, checkActions, MOST_ACTION_SECONDS } from "../../input/actions";
import { compile } from "../../place/source";
import { isFromStudio, locateError } from "../../playtest/game-errors";
import { settleOutput } from "../../playtest/mirrors";
import { restoreNetwork, simulateNetwork } from "../../playtest/network";
import { PROBE_STORE } from "../../playtest/peer-commands";
import { peerNamed, peers, targets } from "../../playtest/peers";
import {
  addPlayers,
  askAboutSaves,
  clientCount,
  drainOutput as drainAll,
  settledMode,
  startTest,
  stopTest,
} from "../../playtest/session";
import { onDevice, stopSimulating } from "../../playtest/simulator";
import { slowScriptNote } from "../../playtest/slow-scripts";
import { asFailure, type Failure, fail } from "../../portable/failure";
import { NULL } from "../../portable/json";
import { contains } from "../../portable/text";
import type { Answer } from "../../portable/wire.generated";
import { readLastFrame } from "../seeing/last-frame";

const LOGS_SHOWN = 200;
/** Far more than are shown, so that Studio's own red lines cannot crowd out one of the game's. */
const ERRORS_KEPT = 1000;
/** Lets the game's scripts take their first steps, and raise their first errors. */
const WARM_UP_SECONDS = 0.1;

export function startStopPlay(
  { mode, players, screen, latencyMs, lossPercent }: Input<"start_stop_play">,
  call: Call,
): Output<"start_stop_play"> {
  const simulates = latencyMs !== undefined || lossPercent !== undefined;
  if (simulates && mode !== "play")
    fail("invalid_argument", "Only a test with players has a network.", "Use mode play, or leave those out.");
  const running = settledMode(call);
  if (mode === "stop") {
    const note = slowScriptNote();
    stopTest(call);
    restoreNetwork();
    if (running !== "edit") stopSimulating();
    return { mode: "edit", targets: targets(), changed: running !== "edit", note };
  }
  const isGrowing = running === "play" && mode === "play" && players !== undefined && players > clientCount();
  if (running === "edit") onDevice(screen, () => startTest(call, mode, players));
  else if (screen) fail("conflict", "A test is already running, and cannot change its device.", "Stop it first.");
  else if (isGrowing) addPlayers(call, players);
  else if (running !== mode || (players !== undefined && players !== clientCount())) {
    fail("conflict", `A test is already running, in ${running} mode with ${clientCount()} players.`, "Stop it first.");
  }
  simulateNetwork(latencyMs, lossPercent);
  return { mode, targets: targets(), changed: running === "edit" || isGrowing || simulates, note: askAboutSaves()() };
}

interface Run {
  answer?: Answer;
  duration: number;
  isTimeout: boolean;
  savesNote?: string;
  done?: string[];
}

/** The client that runs the code plays them, or else the first. */
function playActions(actions: Action[], call: Call): { done?: string[]; failure?: Failure } {
  if (actions.isEmpty()) return {};
  const { target } = call.wire;
  const client = peerNamed(target === "server" ? "client-1" : target);
  const [ok, outcome] = pcall(() => client.ask<Output<"send_input">>(call, "send_input", { actions }));
  if (ok) return outcome;
  const failure = asFailure(outcome);
  return { failure, done: (failure.partial as Output<"send_input"> | undefined)?.done };
}

function runInTest({ code, actions = [], timeoutSeconds: seconds }: Input<"play_script">, call: Call): Run {
  const savesNote = askAboutSaves();
  task.wait(WARM_UP_SECONDS);
  const { done, failure } = playActions(call.cancelled ? [] : actions, call);
  if (failure)
    return { answer: { id: "", error: failure }, duration: 0, isTimeout: false, savesNote: savesNote(), done };
  if (call.cancelled)
    fail("cancelled", "The call was cancelled, and the playtest was stopped.", "Repeat it if you need it.");
  const started = os.clock();
  const { answer, cancel } = peerNamed(call.wire.target).begin("run_code", { code });
  call.onCancel = () => answer.settle(undefined);
  const reply = answer.wait(seconds);
  const duration = os.clock() - started;
  if (!reply) cancel();
  return {
    answer: reply,
    duration: math.round(duration * 1000) / 1000,
    isTimeout: !reply && duration >= seconds - 0.05,
    savesNote: savesNote(),
    done,
  };
}

/** Gathers the distinct errors of a test, with how often each came. */
function collectErrors(): () => Line[] {
  const counts = new Map<string, number>();
  const lines: Line[] = [];
  const listener = (line: Line): void => {
    const count = counts.get(line.source + line.text);
    if (contains(line.text, `Data Store: ${PROBE_STORE}`)) return;
    if (line.source === "edit" || (count === undefined && lines.size() >= ERRORS_KEPT)) return;
    if (count === undefined) lines.push(line);
    counts.set(line.source + line.text, (count ?? 0) + 1);
  };
  consoleBuffer.errorListeners.add(listener);
  return () => {
    consoleBuffer.errorListeners.delete(listener);
    return lines.map((line) => {
      const count = counts.get(line.source + line.text) as number;
      return { ...line, repeats: count > 1 ? count : undefined };
    });
  };
}

function failureOf({ answer, isTimeout }: Run, seconds: number, call: Call): Failure | undefined {
  if (answer) return answer.error;
  if (isTimeout)
    return {
      code: "timeout",
      message: `The code was still running after ${seconds} s.`,
      hint: "Raise timeoutSeconds, or wait less.",
    };
  if (call.cancelled)
    return {
      code: "cancelled",
      message: "The call was cancelled, and the playtest was stopped.",
      hint: "Repeat it if you need it.",
    };
  return { code: "failed", message: "The playtest ended before the code did.", hint: "Let the tool stop the test." };
}

/** Reports what happened. The hub draws the verdict from it. */
export function playScript(input: Input<"play_script">, call: Call): Output<"play_script"> {
  const { code, mode, players, timeoutSeconds, actions = [] } = input;
  if (mode === "run" && !actions.isEmpty()) fail("invalid_argument", "actions need a player.", "Use mode play.");
  checkActions(actions);
  const wantedClient = tonumber(call.wire.target.match("%d+$")[0]) ?? 0;
  if (wantedClient > (mode === "run" ? 0 : (players ?? 1))) {
    fail("invalid_argument", `This test would have no ${call.wire.target}.`, "Use mode play, with enough players.");
  }
  compile(code, "code");
  if (settledMode(call) !== "edit") {
    fail(
      "conflict",
      "A playtest is already running.",
      "Stop it first, or use run_code with a target to run code in it.",
    );
  }

  const oneShotSeconds = timeoutSeconds + actions.size() * MOST_ACTION_SECONDS;
  const firstLine = consoleBuffer.count;
  const finishErrors = collectErrors();
  const [ran, run] = pcall(() => {
    onDevice(input.screen, () => startTest(call, mode, players, { oneShotSeconds }));
    return runInTest(input, call);
  });
  const slowNote = ran && !call.cancelled ? slowScriptNote() : undefined;
  const waits = ran ? drainAll().map(locateError) : [];
  const lastFrame = ran && input.lastFrame && !call.cancelled ? readLastFrame(input.lastFrame, call) : undefined;
  // Without the plugin in it, a test cannot be stopped from here, and the failure has said so.
  const [stopped, stopFailure] = pcall(() => (ran || peers.has("server")) && stopTest(call));
  if (ran && input.screen) stopSimulating();
  settleOutput();
  const redLines = finishErrors();
  if (!ran) throw run;

  const returned = (run.answer?.result as Output<"run_code"> | undefined)?.returned ?? [];
  const logs = consoleBuffer.since(firstLine, ({ source }) => source !== "edit");
  const notes = [
    logs.size() > LOGS_SHOWN
      ? `These are the last ${LOGS_SHOWN} of ${logs.size()} lines; see get_console_output.`
      : undefined,
    slowNote,
    run.savesNote,
  ].filterUndefined();
  const failure = stopped ? failureOf(run, timeoutSeconds, call) : asFailure(stopFailure);
  return {
    failure: failure && { code: failure.code, message: failure.message, hint: failure.hint },
    waits,
    lastFrame,
    studioErrors: redLines.filter(isFromStudio).map(({ source, text }) => `[${source}] ${text}`),
    value: returned.size() > 1 ? returned : (returned[0] ?? NULL),
    logs: lastOf(logs, LOGS_SHOWN),
    errors: redLines.filter((line) => !isFromStudio(line)).map(locateError),
    duration: run.duration,
    isTimeout: run.isTimeout,
    done: run.done,
    note: notes.isEmpty() ? undefined : notes.join(" "),
  };
}
