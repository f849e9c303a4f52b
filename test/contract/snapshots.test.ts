import { expect, test } from "bun:test";
import { textOf } from "../support/hub.ts";
import { useHub } from "../support/place.ts";

const rig = useHub();

test.each(["default", "all"])("the tools of --toolsets %s", async (toolsets) => {
  const { tools } = await (await rig.hub.mcp({ args: ["--toolsets", toolsets] })).listTools();
  const lines = tools.map(({ name, inputSchema: { properties, required = [] }, annotations }) => {
    const parameters = Object.keys(properties).map((each) => (required.includes(each) ? each : `${each}?`));
    return `${name}(${parameters.join(", ")}) ${annotations.readOnlyHint ? "reads" : annotations.destructiveHint ? "replaces" : "writes"}`;
  });
  expect(lines).toMatchSnapshot();
});

test("each kind of reply, as a model reads it", async () => {
  await rig.open();
  const client = await rig.hub.mcp();
  const calls = {
    json: ["get_properties", { path: "Workspace.Baseplate", properties: ["Size", "Anchored"] }],
    rendered: ["run_code", { code: 'print("hello") return 1, { a = true }' }],
    write: ["batch_apply", { path: "Workspace.Baseplate", properties: { Transparency: 0.5 } }],
    page: ["find_instances", { root: "Workspace", className: "BasePart", limit: 1 }],
    cut: ["run_code", { code: "for line = 1, 5000 do print(line) end" }],
    picture: [
      "create_build",
      { id: "misc/cube", palette: { a: ["White", "Plastic"] }, parts: [[0, 1, 0, 2, 2, 2, 0, 0, 0, "a"]] },
    ],
    "bad argument": ["get_instance_tree", { maxDeph: 1 }],
    "error with output": ["run_code", { code: 'print("before") error("boom")' }],
  };
  for (const [kind, [name, input]] of Object.entries(calls)) {
    const reply = await client.callTool({ name, arguments: input });
    const text = textOf(reply)
      .replace(/"(id|stepId|cursor|savedTo)":"[^"]*"/g, '"$1":"…"')
      .replace(/^(\[OUTPUT\] \d+\n){20,}/gm, "[OUTPUT] …\n");
    expect({ isError: reply.isError === true, blocks: reply.content.map(({ type }) => type), text }).toMatchSnapshot(
      kind,
    );
  }
});
