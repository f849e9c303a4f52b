import type { Call, Handlers, Input, Output } from "../../call";
import { firstOf, type Measurement } from "../../debug/measure";
import { type Cost, rounded } from "../../debug/profiler";
import type { Recording } from "../../debug/trace";
import { locateScript } from "../../playtest/game-errors";
import { peerNamed, peers } from "../../playtest/peers";
import { fail } from "../../portable/failure";
import { setBreakpoints } from "./breakpoints";

const MOST_LISTED = 8;
const MOST_REMOTES = 30;
const LEAST_MS = 0.01;

function recordProfile(input: Input<"record_profile">, call: Call): Output<"record_profile"> {
  const measurement = peerNamed(call.wire.target).ask<Measurement>(call, "measure_game", input);
  // The copies of one script, such as one in each character, count together.
  const located = new Map<string, ReturnType<typeof locateScript>>();
  const functions = new Map<string, Cost & { names?: string[] }>();
  const scripts = new Map<string, number>();
  for (const cost of measurement.costs) {
    const where = located.get(cost.script) ?? locateScript(cost.script);
    located.set(cost.script, where);
    const key = `${where.script}:${cost.line}:${cost.name}`;
    const { ownMs = 0, totalMs = 0 } = functions.get(key) ?? ({} as Partial<Cost>);
    functions.set(key, { ...cost, ...where, ownMs: ownMs + cost.ownMs, totalMs: totalMs + cost.totalMs });
    scripts.set(where.script, (scripts.get(where.script) ?? 0) + cost.ownMs);
  }
  const { frames, averageFrameMs, worstFrames, memory, grew, whole } = measurement;
  const dearest = <Row extends { msPerFrame: number }>(rows: Row[]): Row[] =>
    firstOf(
      rows.filter((row) => row.msPerFrame >= LEAST_MS).sort((a, b) => a.msPerFrame > b.msPerFrame),
      MOST_LISTED,
    );
  return {
    frames,
    averageFrameMs,
    worstFrames,
    memory,
    grew,
    whole,
    functions: dearest(
      [...functions].map(([, cost]) => ({
        script: cost.script,
        names: cost.names,
        line: cost.line,
        name: cost.name,
        msPerFrame: rounded(cost.ownMs / frames),
        withCalleesMs: rounded(cost.totalMs / frames),
      })),
    ),
    scripts: dearest([...scripts].map(([path, ms]) => ({ script: path, msPerFrame: rounded(ms / frames) }))),
  };
}

function traceGame(input: Input<"trace_game">, call: Call): Output<"trace_game"> {
  const following = peerNamed(call.wire.target);
  const started = [...peers].map(([, peer]) =>
    peer.begin("record_trace", peer === following ? input : { ...input, paths: [] }),
  );
  call.onCancel = () => {
    for (const { cancel } of started) cancel();
  };
  const all: Output<"trace_game"> = { remotes: [], timeline: [] };
  let remoteFunctions = 0;
  for (const { answer } of started) {
    const reply = answer.wait() ?? fail("failed", "The playtest, or a player, ended during the trace.", "Try again.");
    if (reply.error) {
      call.onCancel();
      fail(reply.error.code, reply.error.message, reply.error.hint);
    }
    const recording = reply.result as Recording;
    for (const remote of recording.remotes) all.remotes.push(remote);
    for (const entry of recording.timeline) all.timeline.push(entry);
    remoteFunctions = math.max(remoteFunctions, recording.remoteFunctions);
  }
  const notes = [
    remoteFunctions > 0
      ? `${remoteFunctions} RemoteFunctions are not traced: that would replace their callbacks. Use set_breakpoints.`
      : undefined,
    all.remotes.size() > MOST_REMOTES ? `These are the ${MOST_REMOTES} busiest of ${all.remotes.size()}.` : undefined,
  ].filterUndefined();
  return {
    remotes: firstOf(
      all.remotes.sort((a, b) => a.calls > b.calls),
      MOST_REMOTES,
    ),
    timeline: all.timeline,
    note: notes.isEmpty() ? undefined : notes.join(" "),
  };
}

export const handlers: Handlers<"debug"> = {
  record_profile: recordProfile,
  trace_game: traceGame,
  set_breakpoints: setBreakpoints,
};
