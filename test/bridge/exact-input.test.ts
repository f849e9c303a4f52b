import { beforeAll, expect, test } from "bun:test";
import { useHub } from "../support/place.ts";

const rig = useHub();
let studio;
beforeAll(async () => {
  studio = await rig.open();
  await studio.person(
    `Instance.new("IntValue", workspace).Name = "IntValue" Instance.new("StringValue", workspace).Name = "StringValue" Instance.new("Sound", workspace)`,
  );
});

const setting = (path, json) => `{"path": "Workspace.${path}", "properties": ${json}}`;
const WINDOWS_1252 = Buffer.from(setting("StringValue", '{"Value": "café"}'), "latin1");
const TOO_PRECISE = Buffer.from(setting("IntValue", '{"Value": 9007199254740993}'));
const message = (bytes) =>
  Buffer.concat([
    Buffer.from('{"jsonrpc":"2.0","id":7,"method":"tools/call","params":{"name":"batch_apply","arguments":'),
    bytes,
    Buffer.from("}}\n"),
  ]);
const MCP_HEADERS = { "content-type": "application/json", accept: "application/json, text/event-stream" };

const WAYS_IN = {
  "call -": async (bytes) => (await rig.hub.cli(["call", "batch_apply", "-"], { stdin: bytes })).stdout,
  REST: async (body) => (await rig.hub.fetch("/v1/instances", { method: "PATCH", body })).text(),
  "--stdio": async (bytes) =>
    JSON.parse((await rig.hub.cli(["--stdio"], { stdin: message(bytes) })).stdout).result.content[0].text,
  "/mcp": async (bytes) =>
    (await rig.hub.fetch("/mcp", { method: "POST", body: message(bytes), headers: MCP_HEADERS })).text(),
};

test.each(Object.keys(WAYS_IN))("%s refuses text and numbers that it would store as others", async (way) => {
  expect(await WAYS_IN[way](WINDOWS_1252)).toContain("not UTF-8");
  expect(await WAYS_IN[way](TOO_PRECISE)).toContain("would be read as 9007199254740992");
  expect(await studio.person("return { workspace.StringValue.Value, workspace.IntValue.Value }")).toEqual(["", 0]);
});

test("a query that is not UTF-8 is refused", async () => {
  expect(await (await rig.hub.fetch("/v1/scripts/search?query=caf%E9")).text()).toContain("not UTF-8");
});

test("a 64-bit id in a string is kept exactly, or refused where only a number could hold it", async () => {
  await studio.call("batch_apply", { path: "Workspace.Sound", properties: { SoundId: "9007199254740993" } });
  expect(await studio.person("return workspace.Sound.SoundId")).toBe("rbxassetid://9007199254740993");
  const { error } = await studio.fail("batch_apply", {
    path: "Workspace.IntValue",
    properties: { Value: "9007199254740993" },
  });
  expect(error.message).toContain("more digits than a Luau number holds");
  const { changes } = await studio.call("batch_apply", {
    path: "Workspace.IntValue",
    properties: { Value: "9007199254740994" },
    dryRun: true,
  });
  expect(changes[0].new).toBe(9007199254740994);
});
