import { afterAll, expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { allInstances, readRobloxFile } from "../../src/rbxm/index.ts";
import { openHeadless } from "../support/headless.ts";
import { startHub, textOf } from "../support/hub.ts";
import { startOpenCloud, writeSignedPolicy } from "../support/open-cloud.ts";
import { placeFile, placesAllowing } from "./live-places.ts";
import { auditOf, confirmation } from "./rig.ts";

const cloud = await startOpenCloud();
const hub = await startHub({ env: cloud.env });
cloud.versions.push({ bytes: placeFile("Old"), isPublished: true });
await writeSignedPolicy(hub.home, placesAllowing("save", "publish", "execute"));
afterAll(async () => {
  await hub.close();
  await cloud.close();
});

const latestNames = () => allInstances(readRobloxFile(cloud.versions.at(-1).bytes).roots).map(({ name }) => name);

test("the toolset is opt-in, and the instructions name it", async () => {
  const client = await hub.mcp();
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain("publish_place");
  expect(client.getInstructions()).toContain("live (");
  expect(textOf(await client.callTool({ name: "publish_place", arguments: {} }))).toContain("--toolsets default,live");
});

test("a downloaded place is edited headless and published from its window, once the person agrees", async () => {
  expect((await hub.cli(["download", "game"])).stdout).toContain("game-1.rbxl");
  const window = await openHeadless(hub, ["game-1.rbxl"]);
  try {
    await window.run('Instance.new("Part", workspace).Name = "Added"');
    const client = await hub.mcp({ args: ["--toolsets", "live"], capabilities: { elicitation: { form: {} } } });
    const asked = [];
    client.setRequestHandler(
      ElicitRequestSchema,
      ({ params }) => asked.push(params.message) && { action: "accept", content: { approve: true } },
    );
    const call = async (input) =>
      JSON.parse(textOf(await client.callTool({ name: "publish_place", arguments: input })));
    expect(await call(confirmation(await call({ place: "game", window: window.id, publish: true })))).toMatchObject({
      version: 2,
      published: true,
    });
    expect([asked, latestNames()]).toEqual([
      [expect.stringMatching(/^Publish to the players of "Coin Run"[\s\S]*1 added/)],
      expect.arrayContaining(["Old", "Added"]),
    ]);
  } finally {
    await window.stop();
  }
});

test("publish serves CI, and sends nothing unasked", async () => {
  writeFileSync(join(hub.project, "ci.rbxl"), placeFile("FromCi"));
  const sent = cloud.count("version");
  expect((await hub.cli(["publish", "game", "ci.rbxl"])).stderr).toContain("Add --yes");
  expect([(await hub.cli(["publish", "game", "ci.rbxl", "--dry-run"])).code, cloud.count("version")]).toEqual([
    0,
    sent,
  ]);
  expect((await hub.cli(["publish", "game", "ci.rbxl", "--yes"])).stdout).toContain("Players do not get it");
  expect([cloud.versions.at(-1).bytes, cloud.versions.at(-1).isPublished]).toEqual([
    readFileSync(join(hub.project, "ci.rbxl")),
    false,
  ]);
});

test("after a hub is killed in mid-request nothing is sent again, and the log shows what was", async () => {
  writeFileSync(join(hub.project, "late.rbxl"), placeFile("Late"));
  const sent = cloud.count("version");
  cloud.intercept.version = async (_, serve) => {
    await hub.kill();
    return serve();
  };
  const { code, stderr } = await hub.cli(["publish", "game", "late.rbxl", "--yes"]);
  expect([code, stderr, cloud.count("version")]).toEqual([1, expect.stringContaining("not known"), sent + 1]);
  expect(auditOf(hub.home).at(-1)).toMatchObject({ event: "place_sending", place_id: "71", publish: false });
});

test("doctor --self-test --cloud prints where Roblox's engine differs from ours", async () => {
  cloud.intercept.taskState = async (_, serve) => {
    const task = await (await serve()).json();
    task.output.results[0][0] = "something else";
    return Response.json(task);
  };
  const { code, stdout } = await hub.cli(["doctor", "--self-test", "--cloud", "game"]);
  cloud.intercept.taskState = undefined;
  expect([code, stdout]).toEqual([
    1,
    expect.stringMatching(
      /^DIFFERS {2}a new part's defaults\n {2}Roblox: something else\n {2}ours: {3}4, .*\n27 of 28 checks/,
    ),
  ]);
});
