import { afterEach, beforeEach, describe, expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { policyPath } from "../../src/features/uploads/policy.ts";
import { answer, HANG_UP } from "../support/open-cloud.ts";
import { placeFile, placesAllowing } from "./live-places.ts";
import { confirmation, startRig } from "./rig.ts";

let rig;
beforeEach(async () => {
  rig = await startRig();
  rig.cloud.now = rig.clock.now;
  rig.cloud.versions.push(
    { bytes: placeFile("Old"), isPublished: true },
    { bytes: placeFile("Old"), isPublished: false },
  );
  await rig.policy(placesAllowing("save", "publish", "execute"));
});
afterEach(() => rig.close());

const plan = (input = {}) =>
  rig.call("publish_place", { place: "game", path: rig.write("new.rbxl", placeFile("Old", "New")), ...input });

describe("the policy", () => {
  test("with no places refuses saving, publishing and running, and sends nothing", async () => {
    await rig.policy();
    const path = rig.write("new.rbxl", placeFile());
    for (const [tool, input] of [
      ["publish_place", { path }],
      ["publish_place", { path, publish: true }],
      ["run_in_cloud", { code: "return 1" }],
      ["get_server_logs", {}],
      ["download_place", {}],
    ]) {
      expect((await rig.fail(tool, { place: "game", ...input })).error.code).toBe("policy_refused");
    }
    expect(rig.cloud.requests).toEqual([]);
  });

  test("allows only what it lists for a place", async () => {
    await rig.policy(placesAllowing("save"));
    const path = rig.write("new.rbxl", placeFile());
    expect((await rig.fail("publish_place", { place: "game", path, publish: true })).error.message).toContain(
      "does not allow publish",
    );
    expect((await rig.fail("run_in_cloud", { place: "game", code: "return 1" })).error.message).toContain(
      "does not allow execute",
    );
    expect((await rig.fail("publish_place", { place: "gam", path })).error.hint).toContain("Nearest: game");
  });
});

describe("publish_place", () => {
  test("plans without sending, saves unless told to publish, and names the version to go back to", async () => {
    const planned = await plan();
    expect(planned).toMatchObject({
      destination: expect.stringContaining('"Coin Run"'),
      latestVersion: 2,
      changes: expect.stringContaining("1 added"),
    });
    expect(rig.cloud.versions).toHaveLength(2);
    expect(await rig.call("publish_place", confirmation(planned))).toMatchObject({
      version: 3,
      published: false,
      previousVersion: 2,
    });
    const published = await rig.call("publish_place", confirmation(await plan({ publish: true })));
    expect(published).toMatchObject({
      version: 4,
      published: true,
      previousVersion: 1,
      goBack: expect.stringContaining("--place-version 1"),
    });
    expect(rig.cloud.versions.map(({ isPublished }) => isPublished)).toEqual([true, false, false, true]);
    expect(rig.cloud.versions[3].bytes).toEqual(readFileSync(planned.source));
    expect(rig.events().slice(0, 3)).toEqual(["place_planned", "place_sending", "place_finished"]);
    expect((await rig.fail("publish_place", confirmation(planned))).error.code).toBe("not_found");
  });

  test("names what Roblox's API does not update, refuses a model, and finds the latest version in either order", async () => {
    rig.cloud.oldestFirst = true;
    for (let more = 0; more < 3; more++) rig.cloud.versions.push({ bytes: placeFile("Old") });
    const planned = await plan({ path: rig.write("union.rbxl", placeFile("Union")) });
    expect([planned.latestVersion, planned.warnings[0]]).toEqual([5, expect.stringContaining("1 UnionOperation")]);
    const model = rig.write(
      "model.rbxl",
      '<roblox version="4"><Item class="Model" referent="0"><Properties/></Item></roblox>',
    );
    expect((await rig.fail("publish_place", { place: "game", path: model })).error.message).toContain("not a place");
  });

  test.each([
    ["a changed file", () => rig.write("new.rbxl", placeFile("Other")), "changed after it was planned"],
    [
      "an edited policy",
      () => writeFileSync(policyPath(rig.home), `${readFileSync(policyPath(rig.home))} `),
      "changed after it was signed",
    ],
    ["a policy that no longer allows it", () => rig.policy(placesAllowing("execute")), "does not allow save"],
    [
      "an alias that was moved",
      () => rig.policy({ places: { game: { universeId: 1, placeId: 2, allow: ["save"] } } }),
      "another place",
    ],
    [
      "a teammate's newer version",
      () => rig.cloud.versions.push({ bytes: placeFile("Theirs") }),
      "Someone saved version 3",
    ],
    ["a wrong phrase", (confirmed) => Object.assign(confirmed, { confirmPhrase: "SAVE" }), "confirmPhrase is wrong"],
    ["a person who declines", (_, context) => Object.assign(context, { askPerson: () => false }), "declined"],
  ])("sends nothing after %s", async (_, change, reason) => {
    const [confirmed, context] = [confirmation(await plan()), {}];
    await change(confirmed, context);
    expect((await rig.fail("publish_place", confirmed, context)).error.message).toContain(reason);
    expect([rig.cloud.count("version"), rig.events()]).toEqual([0, ["place_planned", "place_denied"]]);
  });

  test.each([
    ["no answer", async (_, serve) => (await serve()) && HANG_UP, "outcome_unknown", "place_unknown"],
    ["a server error", () => answer(503, ""), "outcome_unknown", "place_unknown"],
    ["a 429", () => answer(429, ""), "rate_limited", "place_failed"],
  ])("never sends again after %s", async (_, intercept, code, event) => {
    rig.cloud.intercept.version = intercept;
    const { error } = await rig.fail("publish_place", confirmation(await plan()));
    expect([error.code, rig.cloud.count("version"), rig.events().at(-1)]).toEqual([code, 1, event]);
  });

  test("still plans when the latest version cannot be downloaded, and says so", async () => {
    rig.cloud.intercept.delivery = () => answer(403, { message: "Insufficient scope" });
    expect((await plan()).changes).toContain("Insufficient scope");
  });
});

describe("run_in_cloud", () => {
  test("returns results and every page of logs from a slow task, past a 429", async () => {
    rig.cloud.slowPolls = 3;
    rig.cloud.intercept.task = (count) => (count === 1 ? answer(429, "", { "retry-after": "7" }) : undefined);
    const output = await rig.call("run_in_cloud", {
      place: "game",
      code: 'print("a") warn("b") print("c") return workspace.Old.Name, 2',
    });
    expect(output).toMatchObject({ returned: ["Old", 2], note: expect.stringContaining("real") });
    expect(output.logs).toEqual([
      { level: "output", text: "a" },
      { level: "warning", text: "b" },
      { level: "output", text: "c" },
    ]);
    expect([rig.cloud.tasks.length, rig.clock.sleeps[0], rig.cloud.tasks[0].timeout]).toEqual([1, 7000, "60s"]);
  });

  test("a script's error is a failure with its logs, and an unknown start is not repeated", async () => {
    const failed = await rig.fail("run_in_cloud", { place: "game", version: 2, code: 'print("before") error("boom")' });
    expect([failed.error.code, failed.error.message, failed.logs[0].text]).toEqual([
      "runtime_error",
      "TaskScript:1: boom",
      "before",
    ]);
    rig.cloud.intercept.task = () => HANG_UP;
    expect((await rig.fail("run_in_cloud", { place: "game", code: "return 1" })).error.code).toBe("outcome_unknown");
    expect([rig.cloud.count("task"), rig.events().slice(-2)]).toEqual([2, ["task_sending", "task_unknown"]]);
  });

  test("twelve at once keep within five starts a minute and ten open tasks", async () => {
    const answered = [];
    const gate = Promise.withResolvers();
    rig.cloud.intercept.task = async (count, serve) => {
      const response = await serve();
      answered.push(response.status);
      if (count === 10) gate.resolve();
      return response;
    };
    // The test's clock jumps for everyone at once, so the stand-in dates a start by when the hub let it go.
    const starts = () =>
      rig
        .audit()
        .filter(({ event }) => event === "task_sending")
        .map(({ time }) => Date.parse(time));
    rig.cloud.now = () => answered.length * 60_000;
    rig.cloud.intercept.taskState = () => gate.promise;
    const outputs = await Promise.all(
      Array.from({ length: 12 }, (_, index) => rig.call("run_in_cloud", { place: "game", code: `return ${index}` })),
    );
    expect(outputs.map(({ returned }) => returned[0])).toEqual([...Array(12).keys()]);
    expect([rig.cloud.mostOpenTasks, answered.includes(429)]).toEqual([10, false]);
    expect(
      starts()
        .slice(5)
        .filter((time, index) => time - starts()[index] < 60_000),
    ).toEqual([]);
  });
});

test("get_server_logs groups and counts errors across empty, partial and missing pages, and only reads", async () => {
  const broke = (player, more = {}) => ({
    severity: 3,
    message: `ServerScriptService.Shop:12: Coins is not a valid member of Player "${player}"`,
    ...more,
  });
  rig.cloud.isPartial = true;
  rig.cloud.servers = new Map([
    [
      "a",
      [
        broke("Players.Ann", { skippedCount: 4, messageTimestampMs: "1700000000000" }),
        { severity: 0, message: "hello" },
        { severity: 2, message: "slow" },
      ],
    ],
    [
      "b",
      [
        {
          severity: 3,
          message: "Save failed",
          stackTrace: "Script 'ServerScriptService.Save', Line 7 - function save",
          rateLimitedCount: 9,
        },
        broke("Players.Bo"),
      ],
    ],
    ["gone", undefined],
  ]);
  const { version, serversRead, groups, gaps } = await rig.call("get_server_logs", { place: "game" });
  expect([version, serversRead, gaps.length]).toEqual([1, 2, 3]);
  expect(groups).toMatchObject([
    { count: 6, servers: 2, script: "ServerScriptService.Shop", line: 12, lastSeen: "2023-11-14T22:13:20.000Z" },
    { count: 1, servers: 1, script: "ServerScriptService.Save", line: 7, message: "Save failed" },
  ]);
  expect(new Set(rig.cloud.requests.map(({ method }) => method))).toEqual(new Set(["GET"]));
});
