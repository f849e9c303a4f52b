import { afterEach, describe, expect, test } from "bun:test";
import { textOf, until } from "../support/hub.ts";
import { counting, countOf, TRANSPORTS, useHub } from "../support/place.ts";

describe.each(TRANSPORTS)("over %s", (transport, quirks) => {
  const rig = useHub();
  const open = (options) => rig.open({ quirks, ...options });
  const listed = async () => (await rig.hub.call("get_connected_instances")).instances;
  const write = (client, input = {}) =>
    client.callTool({ name: "run_code", arguments: { code: counting("n"), ...input } });
  afterEach(async () => {
    await rig.closeWindows();
    await until(async () => (await listed()).length === 0);
  });

  test("two unpublished places have their own ids, and a write that names neither goes nowhere", async () => {
    const [a, b] = await Promise.all([open({ name: "Same" }), open({ name: "Same" })]);
    expect(a.id).not.toBe(b.id);
    expect(await listed()).toMatchObject([{ transport, placeId: "0", headless: true }, { transport }]);
    const { error } = await rig.hub.fail("run_code", { code: counting("n") });
    expect(error).toMatchObject({ code: "ambiguous", hint: expect.stringContaining(a.id) });
    expect(error.hint).toContain(b.id);
    await a.run(counting("n"));
    await a.person("studio.publish(77)");
    await until(async () => (await listed()).some(({ placeId }) => placeId === "77"));
    await a.run(counting("n"));
    expect([await countOf(a, "n"), await countOf(b, "n")]).toEqual([2, 0]);
  });

  test("an id outlasts a plugin reload, and a closed window is never swapped for the survivor", async () => {
    const [a, b] = await Promise.all([open({ name: "A" }), open({ name: "B" })]);
    const { id } = a;
    await a.person("studio.reloadPlugin()");
    await until(() => a.output.filter((line) => line.includes("Connected")).length === 2);
    expect(await a.connected()).toBe(id);
    const client = await rig.hub.mcp();
    await write(client, { instance_id: id });
    await a.close();
    await until(async () => (await listed()).length === 1);
    expect(textOf(await write(client))).toMatch(new RegExp(`which you last used, is not connected.*\n.*${b.id}`));
    expect((await rig.hub.fail("run_code", { code: counting("n"), instance_id: id })).error.code).toBe("no_window");
    expect(await countOf(b, "n")).toBe(0);
    await write(client, { instance_id: b.id });
    await write(client);
    expect(await countOf(b, "n")).toBe(2);
  });

  test("each client stays with the window that it picked", async () => {
    const [one, two, a, b] = await Promise.all([
      open({ placeId: 1 }),
      open({ placeId: 2 }),
      rig.hub.mcp(),
      rig.hub.mcp(),
    ]);
    await a.callTool({ name: "get_studio_mode", arguments: { instance_id: one.id } });
    await b.callTool({ name: "get_studio_mode", arguments: { instance_id: two.id } });
    await write(a);
    expect([await countOf(one, "n"), await countOf(two, "n")]).toEqual([1, 0]);
  });

  test("a pinned caller reaches only its place, and is told when its PlaceId changes", async () => {
    const [draft, other, live] = await Promise.all([
      open({ name: "Über" }),
      open({ name: "Other" }),
      open({ placeId: 9 }),
    ]);
    const byName = await rig.hub.mcp({ env: { RBX_PLACE_ID: "0", RBX_PLACE_NAME: "Über" } });
    const byId = await rig.hub.mcp({ env: { RBX_PLACE_ID: "9", RBX_PLACE_NAME: "An old label" } });
    await write(byName);
    await write(byId);
    expect(textOf(await write(byId, { instance_id: other.id }))).toContain("pinned to PlaceId 9");
    await draft.person("studio.publish(123456789012)");
    await until(async () => (await listed()).some(({ placeId }) => placeId === "123456789012"));
    expect(textOf(await write(byName))).toMatch(/now has PlaceId 123456789012.*\nSet RBX_PLACE_ID/);
    // The other draft is now the only PlaceId 0, and must not inherit the pin.
    const pinnedToZero = { headers: { "x-rbx-place-id": "0" } };
    expect((await rig.hub.fail("run_code", { code: counting("n") }, pinnedToZero)).error.code).toBe("ambiguous");
    expect(await Promise.all([draft, other, live].map((studio) => countOf(studio, "n")))).toEqual([1, 0, 1]);
  });

  test("a window that crashed expires, and the next one is served at first contact", async () => {
    const old = await open({ name: "Old" });
    // The hub sees a crash at once only while a poll is open. Between polls the window counts as busy for a while.
    for (let calls = 0; calls < 3; calls++) await old.call("get_studio_mode");
    await old.person("task.wait(0.3)");
    await old.kill();
    await open({ name: "New" });
    expect((await rig.hub.call("get_studio_mode")).placeName).toBe("New");
    expect(await listed()).toHaveLength(1);
  });

  test("after a hub restart, the first window back is not taken for the only one", async () => {
    const [a, b] = await Promise.all([open({ name: "A" }), open({ name: "B" })]);
    await rig.hub.kill();
    await rig.hub.start();
    expect((await rig.hub.fail("run_code", { code: counting("n") })).error.code).toBe("ambiguous");
    expect([await countOf(a, "n"), await countOf(b, "n")]).toEqual([0, 0]);
  });
});
