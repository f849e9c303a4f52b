import { expect, test } from "bun:test";
import { until } from "../support/hub.ts";
import { useHub } from "../support/place.ts";

const rig = useHub();
const PAGE = 'game:GetService("PluginGuiService").RbxStudioMcpPanel.Page';
const WRITE = { code: 'workspace:SetAttribute("Written", true)' };

test("the panel shows the connection and the calls, and its switch refuses writes", async () => {
  const studio = await rig.open({ standIns: ["widgets"] });
  const textOf = (name) =>
    studio.person(`local label = ${PAGE}:FindFirstChild("${name}") return label and label.Text or ""`);
  await studio.call("get_properties", { paths: ["Workspace"] }, { headers: { "x-rbx-client": "<b>builder</b>" } });
  await studio.person("studio.click(2) task.wait()");
  expect(await textOf("Connection")).toStartWith("Connected to the hub");
  expect(await textOf("Call1")).toEndWith("get_properties  (<b>builder</b>)\ndone");

  await studio.person(`studio.activate(${PAGE}.ReadOnly) task.wait()`);
  expect((await studio.fail("run_code", WRITE)).error).toMatchObject({
    code: "forbidden",
    message: expect.stringContaining("read-only"),
  });
  expect(await studio.person('return workspace:GetAttribute("Written") == nil')).toBe(true);
  await until(async () => (await textOf("Call1")).includes("failed: The person at Studio"));
  await studio.call("get_properties", { paths: ["Workspace"] });
  expect(
    await studio.person(
      `for _, each in ${PAGE}:GetChildren() do if each:IsA("GuiObject") and not each.TextFits then return each.Name end end return "all fit"`,
    ),
  ).toBe("all fit");

  await studio.person(`studio.activate(${PAGE}.ReadOnly) task.wait()`);
  const agent = await rig.hub.mcp();
  await agent.callTool({ name: "run_code", arguments: { ...WRITE, instance_id: studio.id } });
  await until(async () => /run_code {2}\(test \w+.*\)\ndone$/.test(await textOf("Call1")));
  await studio.person("studio.click(1)");
  await until(async () => (await textOf("Connection")).startsWith("Paused"));
});

test("where Studio refuses the widget, the plugin says so and still serves", async () => {
  const studio = await rig.open({ standIns: ["widgets"], switches: { widgetsRefused: true } });
  await studio.person("studio.click(2) task.wait()");
  await until(() => studio.output.some((line) => line.includes("The panel could not be shown")));
  expect(await studio.run("return 1")).toBe(1);
});
