import { expect, test } from "bun:test";
import { operationNamed } from "../../src/contract/index.ts";
import { Cancellation } from "../../src/hub/calls/cancellation.ts";
import { Hub } from "../../src/hub/hub.ts";
import { Lane } from "../../src/hub/windows/lane.ts";
import { freePort, tempFolder } from "../support/hub.ts";

/** A hub with no server and one window, whose writes the test finishes by hand. */
function openHub() {
  const runs = [];
  const run = ({ code }, call) => {
    call.begin();
    runs.push(code);
    return code === "blocker" ? blocker.promise : { code };
  };
  const blocker = Promise.withResolvers();
  const hub = new Hub(
    { home: tempFolder(), port: freePort() },
    () => ({ run }),
    () => {},
  );
  const window = hub.windows.obtain("w", { placeId: "0", placeName: "A", formerPlaces: [] });
  const write = (code, key, rest = {}) =>
    hub.calls.submit({
      operation: operationNamed("run_code"),
      input: { code, instance_id: window.id },
      caller: {},
      key,
      ...rest,
    });
  return { hub, runs, write, unblock: () => blocker.resolve({}) };
}

test("a stopping hub does not call a write that has run safe to retry", async () => {
  const { hub, write } = openHub();
  const first = await write("once", "k");
  hub.stop();
  expect((await write("once", "k")).json).toBe(first.json);
  await expect(write("new", "other")).rejects.toMatchObject({ code: "not_delivered" });
});

test("a write whose caller left before it was admitted never runs", async () => {
  const { runs, write } = openHub();
  await expect(write("late", "k", { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: "cancelled" });
  expect(runs).toEqual([]);
});

test("cancelling a queued write also cancels the repeat that waits under its key", async () => {
  const { hub, runs, write, unblock } = openHub();
  const calls = [write("blocker"), write("unwanted", "k"), write("unwanted", "k")];
  await hub.calls.cancel("k");
  unblock();
  expect((await Promise.all(calls)).map(({ error }) => error)).toEqual([undefined, "cancelled", "cancelled"]);
  expect(runs).toEqual(["blocker"]);
});

test("a repeat takes over a queued write whose first connection dropped", async () => {
  const { runs, write, unblock } = openHub();
  const dropped = new AbortController();
  const calls = [write("blocker"), write("wanted", "k", { signal: dropped.signal }), write("wanted", "k")];
  dropped.abort();
  unblock();
  await Promise.all(calls);
  expect(runs).toEqual(["blocker", "wanted"]);
});

test.each([{ placeName: "B" }, { project: "/other" }])(
  "a key's result is not handed to a caller with %j",
  async (caller) => {
    const { write } = openHub();
    await write("once", "k");
    await expect(write("once", "k", { caller })).rejects.toMatchObject({ code: "conflict" });
  },
);

test("a call that fails while it waits gives up its place in the queue", () => {
  const lane = new Lane(1);
  for (const id of ["running", "failed", "next"]) lane.enter(id, new Cancellation());
  lane.leave("failed");
  lane.leave("running");
  expect([...lane.inside]).toEqual(["next"]);
});
