import { afterAll, beforeAll, describe, expect, test } from "bun:test";
import { textOf, until } from "../support/hub.ts";
import { counting, countOf, TRANSPORTS, useHub } from "../support/place.ts";
import { startWireProxy } from "../support/wire-proxy.ts";

describe.each(TRANSPORTS)("over %s", (_, quirks) => {
  const rig = useHub();
  let proxy;
  let studio;
  beforeAll(async () => {
    proxy = await startWireProxy(rig.hub.port);
    studio = await rig.open({ quirks: { ...quirks, requestBodyLimit: true }, via: proxy.port });
  });
  afterAll(() => proxy.close());

  const status = (callId) => rig.hub.call("get_call_status", { callId });
  const reaches = (callId, state) => until(async () => (await status(callId)).state === state);
  const keyed = (key, rest = {}) => ({ headers: { "idempotency-key": key }, ...rest });
  /** Code that counts a run, then waits until the test lets it go. */
  const held = (name) =>
    `${counting(name)} repeat task.wait() until workspace:GetAttribute("${name}Go") return "${name}"`;
  const started = (name) => until(async () => (await countOf(studio, name)) > 0);
  const release = (name) => studio.person(`workspace:SetAttribute("${name}Go", true)`);
  const disconnected = () =>
    until(async () => (await rig.hub.call("get_connected_instances")).instances[0].transport === "reconnecting");

  test("a slow write whose reply is lost runs once, and its result arrives", async () => {
    const answer = studio.run(held("lostReply"));
    await started("lostReply");
    await Bun.sleep(100);
    proxy.loseToHub = true;
    await release("lostReply");
    expect([await answer, await countOf(studio, "lostReply"), proxy.loseToHub]).toEqual(["lostReply", 1, false]);
  });

  test("a write that is lost on its way is sent again, and runs once", async () => {
    await studio.run("return 1");
    await Bun.sleep(100);
    proxy.loseToPlugin = true;
    await studio.run(counting("lostCall"));
    expect([await countOf(studio, "lostCall"), proxy.loseToPlugin]).toEqual([1, false]);
  });

  test("a call made during a gap waits, and one that times out there never runs", async () => {
    proxy.down = true;
    proxy.cut();
    await disconnected();
    const patient = studio.run(counting("inGap"));
    const { error } = await studio.fail("run_code", { code: counting("expired"), timeoutSeconds: 0.2 });
    proxy.down = false;
    await patient;
    expect(error).toMatchObject({ code: "not_delivered", hint: "It is safe to retry." });
    expect((await status(error.callId)).state).toBe("never_run");
    expect([await countOf(studio, "inGap"), await countOf(studio, "expired")]).toEqual([1, 0]);
  });

  test("a write that outlasts its caller has an id; it holds back writes and not reads", async () => {
    const { error } = await studio.fail("run_code", { code: held("late"), timeoutSeconds: 0.5 });
    expect(error).toMatchObject({ code: "outcome_unknown", message: expect.stringContaining("was delivered") });
    expect((await status(error.callId)).state).toBe("running");
    const behind = await studio.fail("run_code", { code: counting("behind"), timeoutSeconds: 0.2 });
    expect(behind.error).toMatchObject({
      code: "not_delivered",
      message: expect.stringContaining(`busy with call ${error.callId}`),
    });
    const reads = Array.from({ length: 20 }, (_, index) =>
      index % 2
        ? studio.call("read_script", { path: "ReplicatedStorage.Score" })
        : studio.call("search_scripts", { query: "coins" }),
    );
    expect((await Promise.all(reads)).every((read) => read.source || read.matches.length > 0)).toBe(true);
    await release("late");
    await reaches(error.callId, "done");
    expect(await status(error.callId)).toMatchObject({ succeeded: true, result: { returned: ["late"] } });
    await studio.run("return 1");
    expect([await countOf(studio, "late"), await countOf(studio, "behind")]).toEqual([1, 0]);
  });

  test("a queued write never runs once it is cancelled, or its client has died", async () => {
    const [client, doomed] = await Promise.all([rig.hub.mcp(), rig.hub.mcp()]);
    const blocker = studio.run(held("blocker"));
    await started("blocker");
    const queue = async () => (await rig.hub.call("get_connected_instances")).instances[0].queue;
    const cancel = new AbortController();
    const write = { name: "run_code", arguments: { code: counting("cancelled") } };
    const calls = Promise.allSettled([
      client.callTool(write, undefined, { signal: cancel.signal }),
      doomed.callTool(write),
    ]);
    await until(async () => (await queue()) === 3);
    cancel.abort();
    process.kill(doomed.transport.pid, "SIGKILL");
    await until(async () => (await queue()) === 1);
    await release("blocker");
    await Promise.all([blocker, calls]);
    await studio.run("return 1");
    expect(await countOf(studio, "cancelled")).toBe(0);
  });

  test("running code sends progress, and stops when it is cancelled", async () => {
    const client = await rig.hub.mcp();
    const cancel = new AbortController();
    const progress = [];
    const options = { signal: cancel.signal, onprogress: (report) => progress.push(report) };
    const call = client.callTool({ name: "run_code", arguments: { code: `${held("stopped")}` } }, undefined, options);
    await until(() => progress.some(({ message }) => message === "running"));
    cancel.abort();
    await call.catch(() => undefined);
    expect(await studio.run("return 'free'")).toBe("free");
    const { calls } = await rig.hub.call("list_calls");
    expect(calls.filter(({ tool }) => tool === "run_code")[1]).toMatchObject({ state: "done", error: "cancelled" });
  });

  test("writes run in the order of their arrival", async () => {
    const client = await rig.hub.mcp();
    const blocker = studio.run(`_G.order = {} ${held("first")}`);
    await started("first");
    const calls = [];
    for (let index = 0; index < 10; index++) {
      const code = `task.wait(${index % 2 ? 0 : 0.02}) table.insert(_G.order, ${index})`;
      calls.push(client.callTool({ name: "run_code", arguments: { code } }));
      await until(async () => (await rig.hub.call("get_connected_instances")).instances[0].queue === index + 2);
    }
    await release("first");
    await Promise.all([blocker, ...calls]);
    expect(await studio.run("return _G.order")).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
  });

  test("a key makes a repeated write return the first result, also across a killed hub", async () => {
    const input = { code: `${counting("keyed")} return os.clock()` };
    const [first, twin] = await Promise.all([1, 2].map(() => studio.call("run_code", input, keyed("k/1"))));
    await rig.hub.kill();
    await rig.hub.start();
    expect([twin, await studio.call("run_code", input, keyed("k/1"))]).toEqual([first, first]);
    expect(await status("k/1")).toMatchObject({ state: "done", result: first });
    expect((await studio.fail("run_code", { code: "return 2" }, keyed("k/1"))).error.code).toBe("conflict");
    expect([await countOf(studio, "keyed"), (await status("never-sent")).state]).toEqual([1, "unknown"]);
  });

  test("a hub killed during a write is restarted by the adapter, and nothing runs twice or unasked", async () => {
    const client = await rig.hub.mcp();
    const answer = client.callTool({ name: "run_code", arguments: { code: held("killed"), instance_id: studio.id } });
    await started("killed");
    const queued = studio.call("run_code", { code: counting("orphan") }, keyed("orphan")).catch(() => "lost");
    await reaches("orphan", "queued");
    await rig.hub.kill();
    await until(() => rig.hub.call("get_studio_mode").catch(() => undefined));
    await release("killed");
    expect(textOf(await answer)).toBe('[RETURNED RESULTS] "killed"');
    expect([await queued, (await status("orphan")).state]).toEqual(["lost", "never_run"]);
    expect([await countOf(studio, "killed"), await countOf(studio, "orphan")]).toEqual([1, 0]);
  });

  test("a write whose plugin is reloaded is reported as unknown, and is not sent again", async () => {
    const outcome = studio.fail("run_code", { code: held("reloaded") });
    await started("reloaded");
    await studio.person("studio.reloadPlugin()");
    expect(["outcome_unknown", "cancelled"]).toContain((await outcome).error.code);
    await until(() => studio.run("return true").catch(() => false));
    expect(await countOf(studio, "reloaded")).toBe(1);
  });

  test("large calls and replies travel whole, and MCP gets a cut one", async () => {
    const text = "aé😀".repeat(300_000);
    expect((await studio.run(`return "${text}"`)) === text).toBe(true);
    expect((await studio.run('return string.rep("x", 20e6)')).length).toBe(20e6);
    const client = await rig.hub.mcp();
    const reply = textOf(
      await client.callTool({ name: "run_code", arguments: { code: "for i = 1, 9000 do print(i) end" } }),
    );
    expect(reply.length).toBeLessThanOrEqual(25_000);
    expect(reply).toMatch(/\[OUTPUT\] \d+\n\[CUT\] .* Print or return less/);
  });

  test("a frozen Studio is reported as busy, not absent", async () => {
    const frozen = studio.run("local stop = os.clock() + 3 while os.clock() < stop do end");
    await until(async () => (await rig.hub.call("list_calls")).calls[0].state === "running");
    const { error } = await studio.fail("get_studio_mode", {}, { headers: { "x-rbx-timeout": "0.3" } });
    expect(error.message).toContain("busy");
    await frozen;
  });
});

describe("limits", () => {
  const rig = useHub();

  test("code that never ends is stopped after its overrun, which frees the queue", async () => {
    const studio = await rig.open();
    const { error } = await studio.fail("run_code", {
      code: 'print("before") workspace:WaitForChild("Never")',
      timeoutSeconds: 0.1,
    });
    expect((await studio.hurry(studio.call("run_code", { code: "return 1", timeoutSeconds: 60 }))).returned).toEqual([
      1,
    ]);
    const { result } = await rig.hub.call("get_call_status", { callId: error.callId });
    expect(result).toMatchObject({ error: { code: "cancelled" }, output: [{ text: "before" }] });
  });

  test("a reply over the limit is an error that says the code ran, and the window stays connected", async () => {
    const studio = await rig.open();
    const { error } = await studio.fail("run_code", { code: 'return string.rep("x", 170e6)', timeoutSeconds: 120 });
    expect(error).toMatchObject({ code: "too_large", message: expect.stringContaining("It ran") });
    expect(await studio.run("return 1")).toBe(1);
    expect(studio.output.filter((line) => /connected/i.test(line))).toHaveLength(1);
  });

  test("a full queue and an oversized request are refused", async () => {
    const studio = await rig.open();
    const body = JSON.stringify({ code: "task.wait(60)", instance_id: studio.id, timeoutSeconds: 120 });
    const head = `POST /v1/code HTTP/1.1\r\nHost: 127.0.0.1:${rig.hub.port}\r\nAuthorization: Bearer ${rig.hub.token}\r\n`;
    let replies = "";
    const send = async (text) => {
      const socket = { data: (_, bytes) => (replies += bytes) };
      const connection = await Bun.connect({ hostname: "127.0.0.1", port: rig.hub.port, socket });
      connection.write(text);
      return connection;
    };
    const sockets = [];
    for (let count = 0; count < 1000; count++)
      sockets.push(await send(`${head}Content-Length: ${body.length}\r\n\r\n${body}`));
    await until(async () =>
      (await rig.hub.call("get_connected_instances")).instances.some(({ queue }) => queue === 1000),
    );
    expect((await studio.fail("run_code", { code: "" })).error.code).toBe("queue_full");
    sockets.push(await send(`${head}Content-Length: 90000000\r\n\r\n{`));
    await until(() => replies.includes("over the limit of 80 MiB"));
    expect(replies).toStartWith("HTTP/1.1 413");
    for (const socket of sockets) socket.terminate();
  });
});
