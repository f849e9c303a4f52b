// The hub's side of checkpoints, against a stand-in plugin that answers when the test says so.

import { expect, test } from "bun:test";
import { watch } from "node:fs";
import { join } from "node:path";
import { probeHub } from "../../src/client/lifecycle.ts";
import { pluginKey } from "../../src/config/secrets.ts";
import { PROTOCOL, VERSION } from "../../src/contract/version.ts";
import { until } from "../support/hub.ts";
import { useHub } from "../support/place.ts";

const rig = useHub();

const capture = (notHeld = []) => ({
  load: "load",
  outline: { numbers: [], parents: [], names: [] },
  ...{ pieces: [], shells: [], links: [], orders: [], drafts: [], unheld: [], found: [] },
  ...{ notHeld, othersWork: 0, isTeamCreate: false },
});

/** `answerCapture` gives the answer to a capture, or nothing to leave it waiting. */
async function connect(window, features, answerCapture = () => undefined) {
  const { port, home } = rig.hub;
  const socket = new WebSocket(`ws://127.0.0.1:${port}/plugin/socket`, {
    headers: { authorization: `Bearer ${pluginKey(home)}` },
  });
  const send = (message) => socket.send(JSON.stringify(message));
  const state = { placeId: "0", placeName: window, formerPlaces: [], mode: "edit", targets: ["edit"] };
  const heard = [];
  socket.onopen = () =>
    send({
      hello: { window, load: "load", attempt: 1, protocol: PROTOCOL, version: VERSION, state, held: [], features },
    });
  socket.onmessage = ({ data }) => {
    const { id, tool, params, cancel } = JSON.parse(data);
    if (cancel) heard.push("cancel");
    if (!id) return;
    heard.push(params.code ?? tool);
    const result = tool === "capture_place" ? answerCapture() : { output: [], returned: [], undoable: true };
    if (result) send({ id, result });
  };
  await until(async () =>
    (await rig.hub.call("get_connected_instances")).instances.some(
      ({ id, pluginVersion }) => id === window && pluginVersion === VERSION,
    ),
  );
  const write = (code, options = {}) => rig.hub.call("run_code", { instance_id: window, code }, options);
  return { heard, write };
}

test("a plugin without checkpoints is sent only the write, and told of when one is asked for", async () => {
  const { heard, write } = await connect("plain", undefined);
  expect((await write("a")).note).toBeUndefined();
  expect((await rig.hub.fail("create_checkpoint", { instance_id: "plain", name: "x" })).error.code).toBe(
    "protocol_mismatch",
  );
  expect(heard).toEqual(["a"]);
});

test("a slow checkpoint is given up, the writes keep their order, and the reply says so once", async () => {
  const { heard, write } = await connect("slow", ["checkpoints"]);
  const first = write("a");
  await until(() => heard.length > 0);
  const replies = await Promise.all([first, write("b")]);
  expect(replies.map(({ note }) => note)).toEqual([expect.stringContaining("No checkpoint was taken"), undefined]);
  expect(heard).toEqual(["capture_place", "cancel", "a", "b"]);
});

test("a write that is cancelled during its checkpoint never runs", async () => {
  let isStuck = true;
  const { heard, write } = await connect("cancelled", ["checkpoints"], () => (isStuck ? undefined : capture()));
  const first = write("a", { headers: { "idempotency-key": "first" } }).catch(({ code }) => code);
  await until(() => heard.length > 0);
  await rig.hub.call("cancel_call", { callId: "first" });
  expect(await first).toBe("cancelled");
  isStuck = false;
  await write("b");
  expect(heard).toEqual(["capture_place", "cancel", "capture_place", "b"]);
});

test("in Team Create, only force restores everything", async () => {
  const studio = await rig.open({ name: "Team", quirks: { teamCreate: true } });
  await studio.call("create_checkpoint", { name: "team" });
  await studio.run("workspace.Gravity = 1");
  expect((await studio.fail("restore_checkpoint", { name: "team" })).error.message).toContain("Team Create");
  expect((await studio.call("restore_checkpoint", { name: "team", force: true })).undoable).toBe(true);
  await studio.close();
});

test("a kill while a checkpoint is written leaves the earlier ones whole", async () => {
  let answer = capture();
  const ask = (tool, input = {}) => rig.hub.call(tool, { instance_id: "killed", ...input });
  await connect("killed", ["checkpoints"], () => answer);
  await ask("create_checkpoint", { name: "earlier" });
  const probe = await probeHub(rig.hub);
  if (probe.state !== "running") throw new Error("The hub is not running.");
  answer = capture([crypto.getRandomValues(Buffer.alloc(60_000)).toString("hex").repeat(20)]);
  const watcher = watch(join(rig.hub.home, "checkpoints"), () => {
    watcher.close();
    process.kill(probe.identity.pid, "SIGKILL");
  });
  await ask("create_checkpoint", { name: "torn" }).catch(() => {});
  await rig.hub.kill();
  await rig.hub.start();
  answer = capture();
  await connect("killed", ["checkpoints"], () => answer);
  const { checkpoints } = await ask("list_checkpoints");
  expect(checkpoints.at(-1).name).toBe("earlier");
  // The kill may come too late, and then the new one must be whole as well.
  for (const { name } of checkpoints) expect((await ask("diff_place", { since: name })).summary).toBe("No changes.");
});
