import { Failure, shown } from "../../contract/errors.ts";
import type { Handlers } from "../handler.ts";
import { diff } from "./diff.ts";
import { capture, runJob } from "./jobs.ts";
import { lateRestore, restore } from "./restore.ts";
import { Checkpoints, described } from "./store.ts";

const MOST_CALLS_SHOWN = 500;
/** A name in the text of a script that was edited says nothing of what the edit changed. */
const SCRIPT_TEXT = /"(?:source|oldText|newText|diff)":"(?:[^"\\]|\\.)*/g;

export const handlers: Handlers<"checkpoints"> = {
  create_checkpoint: async ({ name }, call) => {
    const store = new Checkpoints(call);
    const taken = store.list().find((each) => each.name === name);
    if (taken) {
      const message = `This place already has a checkpoint ${shown(name)}, from ${taken.createdAt}.`;
      throw new Failure("conflict", message, "Choose another name.");
    }
    const now = await capture(call, [], true);
    call.begin();
    const stored = await store.add(now, name);
    call.window.checkpointWarning = undefined;
    return described(stored);
  },

  diff_place: diff,
  restore_checkpoint: { run: restore, finishLate: lateRestore },
  list_checkpoints: (_, call) => ({ checkpoints: new Checkpoints(call).list().map(described) }),

  delete_checkpoint: ({ name }, call) => {
    const store = new Checkpoints(call);
    const stored = store.find(name);
    call.begin();
    store.remove(stored);
    call.window.checkpointDueAt = 0;
    return { deleted: name };
  },

  review_place: async ({ since }, call) => {
    const store = new Checkpoints(call);
    const stored = store.find(since);
    const now = await capture(call, [], false);
    const writes = call.hub.writeLog.since(stored.createdAt, call.window).slice(-MOST_CALLS_SHOWN);
    const mentions = writes.map(({ input, result }) => `${input} ${result}`.replace(SCRIPT_TEXT, ""));
    const review = await runJob("review", { file: store.fileOf(stored), isCheckpoint: true, now, mentions });
    const calls = writes.map(({ result: _result, ...write }) => write);
    const note = `The checkpoint lacks ${stored.notHeld.join(", and ")}. ${review.note ?? ""}`.trim();
    return { since: stored.name, ...review, note, calls };
  },
};
