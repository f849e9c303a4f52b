import { expect, test } from "bun:test";
import { rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CallJournal } from "../../src/hub/storage/call-journal.ts";
import { tempFolder } from "../support/hub.ts";

test("the journal keeps the last 10,000 writes across a restart and a torn line, and no more", () => {
  const path = join(tempFolder(), "calls.jsonl");
  const journal = new CallJournal(path);
  for (let number = 0; number < 35_000; number++) {
    const record = { id: `c${number}`, tool: "run_code", at: 0 };
    for (const state of ["running", "done"])
      journal.save(Object.assign(record, { state, result: state === "done" ? "{}" : undefined }));
  }
  journal.save({ id: "big", tool: "run_code", at: 0, state: "done", result: "x".repeat(2 ** 20 + 1) });
  writeFileSync(path, '{"id":"torn', { flag: "a" });
  new CallJournal(path).save({ id: "sent", tool: "run_code", at: 0, state: "running" });
  const reopened = new CallJournal(path);
  expect([reopened.get("c25002")?.result, reopened.get("c25000"), reopened.get("sent").state]).toEqual([
    "{}",
    undefined,
    "unknown",
  ]);
  expect(reopened.get("big")).toEqual({ id: "big", tool: "run_code", at: 0, state: "done" });
});

test("the journal forgets neither a running write behind many others, nor recent ones behind large results", () => {
  const path = join(tempFolder(), "calls.jsonl");
  const journal = new CallJournal(path);
  const done = (id, result) => journal.save({ id, tool: "run_code", at: 0, state: "done", result });
  journal.save({ id: "long", tool: "upload_batch", at: 0, state: "running" });
  for (let number = 0; number < 11_000; number++) done(`small${number}`, "{}");
  for (let number = 0; number < 140; number++) done(`large${number}`, String(number).padEnd(2 ** 20, "é"));
  for (const each of [journal, new CallJournal(path)]) {
    expect(["small1139", "small1140", "large0"].map((id) => each.get(id)?.state)).toEqual([undefined, "done", "done"]);
    expect(each.get("large0").result).toBeUndefined();
    expect(each.get("large125").result).toBe("125".padEnd(2 ** 20, "é"));
  }
  expect([journal.get("long").state, new CallJournal(path).get("long").state]).toEqual(["running", "unknown"]);
  for (const file of [path, `${path}.1`]) expect(statSync(file).size).toBeLessThan(36 * 2 ** 20);
});

test("a key gives its own latest record, also beside another key of the same hash", () => {
  const byHash = new Map();
  let pair;
  for (let number = 0; !pair; number++) {
    const id = `${number.toString(36)}-key-${number}`;
    const twin = byHash.get(Bun.hash.xxHash32(id));
    if (twin) pair = [twin, id];
    byHash.set(Bun.hash.xxHash32(id), id);
  }
  const path = join(tempFolder(), "calls.jsonl");
  const journal = new CallJournal(path);
  journal.save({ id: pair[0], tool: "run_code", at: 1, state: "never_run" });
  expect(journal.get(pair[1])).toBeUndefined();
  for (const id of pair) journal.save({ id, tool: "run_code", at: 2, state: "done", result: id });
  for (const each of [journal, new CallJournal(path)]) expect(pair.map((id) => each.get(id).result)).toEqual(pair);
});

test.skipIf(process.platform === "win32")("a running hub still knows its writes when their file is deleted", () => {
  const path = join(tempFolder(), "calls.jsonl");
  const journal = new CallJournal(path);
  journal.save({ id: "paint", tool: "run_code", at: 0, state: "done", result: "{}" });
  rmSync(path);
  expect(journal.get("paint").result).toBe("{}");
});
