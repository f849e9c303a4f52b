import { expect, test } from "bun:test";
import { Type } from "@sinclair/typebox";
import { fitJson, fitLines } from "../../src/contract/fit.ts";
import { operationNamed } from "../../src/contract/index.ts";
import { fields, optional, withDefault } from "../../src/contract/operation.ts";
import { validateInput } from "../../src/contract/validate.ts";
import { successReply } from "../../src/mcp/reply.ts";

const validated = (tool, input) => validateInput(operationNamed(tool), input);

test("JSON sent as text is parsed where the type is not a string, and real text stays", () => {
  expect(validated("capture_screenshot", { position: "[1,2,3]", maxSize: "890" })).toEqual({
    position: [1, 2, 3],
    maxSize: 890,
  });
  expect(validated("batch_apply", { properties: '{"Name":"[1]"}', dryRun: "true" })).toEqual({
    properties: { Name: "[1]" },
    dryRun: true,
  });
  expect(validated("run_code", { code: "[1,2,3]" })).toEqual({ code: "[1,2,3]", timeoutSeconds: 30 });
  expect(validated("insert_model", { assetId: 123, query: null })).toEqual({ assetId: "123" });
});

test("the other spellings of the sources are accepted", () => {
  expect(validated("run_code", { command: "x", timeout: 2 })).toEqual({ code: "x", timeoutSeconds: 2 });
  expect(validated("start_stop_play", { mode: "start_play" }).mode).toBe("play");
  expect(validated("run_script_in_play_mode", { code: "", mode: "run_server" }).mode).toBe("run");
});

test.each([
  ["run_code", { code: "a", command: "b" }, "mean the same"],
  ["run_code", {}, "code is required"],
  ["run_code", [], "must be a JSON object"],
  ["run_code", JSON.parse('{"code":"a","__proto__":{}}'), "Unknown argument"],
  ["run_code", { code: "a", target: "clint" }, 'target cannot be "clint"'],
  ["get_instance_tree", { maxDepth: 6 }, "maxDepth is 6"],
  ["get_instance_tree", { maxDepth: 1.5 }, "must be of type integer"],
  ["edit_instances", { steps: [{ action: "create", nam: "x" }] }, '"steps[0].nam"'],
])("%s refuses %j", (tool, input, message) => {
  expect(() => validated(tool, input)).toThrow(message);
});

test("long replies are cut at whole items and say so", () => {
  const items = Array.from({ length: 500 }, (_, index) => ({ index, text: "x".repeat(50) }));
  const json = fitJson({ items, total: 500 }, 2000, "Page on.");
  const parsed = JSON.parse(json);
  expect(json.length).toBeLessThanOrEqual(2000);
  expect(parsed).toEqual({
    items: items.slice(0, parsed.items.length),
    total: 500,
    cut: `Only ${parsed.items.length} of 500 items are shown. Page on.`,
  });
  const text = items.map(({ index }) => `line ${index} end`).join("\n");
  expect(fitLines(text, 1000, "Go on.")).toMatch(
    /^line 0 end\n[^[]* end\n\[CUT\] \d+ more characters are not shown\. Go on\.$/,
  );
  expect(fitLines(text, 1000, "Go on.", true)).toMatch(/^\[CUT\].*\nline \d+ end\n[^[]*line 499 end$/);
  expect(fitLines("😀".repeat(2000), 1001, "").isWellFormed()).toBe(true);
});

test("a reply lists declared fields in their order and free ones alphabetically, and loses none", () => {
  const instance = { tags: [], properties: { Size: [1, 2, 3], Anchored: null }, extra: 1, path: "game.A", name: "A" };
  expect(successReply(operationNamed("get_properties"), { instances: [instance] }).content[0].text).toBe(
    '{"instances":[{"name":"A","path":"game.A","properties":{"Anchored":null,"Size":[1,2,3]},"tags":[],"extra":1}]}',
  );
});

const strict = {
  input: fields({
    literal: optional(Type.Literal("on")),
    record: optional(Type.Record(Type.String(), Type.Number())),
    tuple: optional(Type.Tuple([Type.Number(), Type.String()])),
    even: optional(Type.Integer({ multipleOf: 2 })),
    distinct: optional(Type.Array(Type.String(), { uniqueItems: true })),
    size: withDefault(5, Type.Integer()),
  }),
};

test.each([
  [{ literal: "off" }, "literal"],
  [{ record: { a: "one" } }, "record.a"],
  [{ tuple: [1] }, "tuple"],
  [{ tuple: ["a", "b"] }, "tuple[0]"],
  [{ even: 3 }, "even"],
  [{ distinct: ["a", "a"] }, "distinct"],
])("TypeBox has the last word on %j", (given, named) => {
  expect(() => validateInput(strict, given)).toThrow(named);
});

test("right values of those kinds pass, and a default fills what was left out or null", () => {
  const given = { literal: "on", record: { a: 1 }, tuple: [1, "a"], even: 4, distinct: ["a", "b"] };
  expect(validateInput(strict, given)).toEqual({ ...given, size: 5 });
  expect(validateInput(strict, { size: null })).toEqual({ size: 5 });
  expect(validateInput(strict, { size: "7" })).toEqual({ size: 7 });
});
