import { getConsoleOutput } from "../../contract/code.ts";
import { runScriptInPlayMode, sendInput, startStopPlay } from "../../contract/playtest.ts";
import { editScripts } from "../../contract/scripts.ts";
import { captureScreenshot } from "../../contract/seeing.ts";
import { type Check, same } from "./session.ts";

export const PLAYTEST_CHECKS: Check[] = [
  [
    "start_stop_play: play, with the plugin in server and client",
    async (session) => {
      const source = 'require(script.Parent.State).started = true\nerror("planted by the self-test")';
      const edits = [{ path: `${session.scratch}.Planted`, className: "Script" as const, source }];
      await session.call(editScripts, { edits, overrideRojo: true });
      same((await session.call(startStopPlay, { mode: "play" })).targets, ["edit", "server", "client-1"]);
    },
  ],
  [
    "run_code: the server's live module state",
    async (session) =>
      same(await session.evaluate("task.wait(0.5) return require(scratch.State).started", "server"), true),
  ],
  [
    "run_code: a client",
    async (session) => {
      const code = 'print("MCP self-test client") return game:GetService("RunService"):IsClient()';
      same(await session.evaluate(code, "client"), true);
    },
  ],
  [
    "engine: a large answer crosses from a playtest",
    async (session) => same(await session.evaluate('return string.rep("é", 2e5)', "server"), "é".repeat(2e5)),
  ],
  ["capture_screenshot: play", async (session) => same((await session.call(captureScreenshot, {})).source, "client-1")],
  [
    "send_input",
    async (session) => {
      const listen =
        'game:GetService("UserInputService").InputBegan:Connect(function(input) scratch:SetAttribute(input.KeyCode.Name, true) end)';
      await session.evaluate(listen, "client");
      await session.call(sendInput, { actions: [{ action: "key", key: "KeypadNine" }] });
      same(await session.evaluate('return scratch:GetAttribute("KeypadNine")', "client"), true);
    },
  ],
  [
    "start_stop_play: stop",
    async (session) => same((await session.call(startStopPlay, { mode: "stop" })).changed, true),
  ],
  [
    "get_console_output: a playtest's lines, labelled, with their stack",
    async (session) => {
      const last = async (text: string) => (await session.call(getConsoleOutput, { text, lines: 1 })).lines[0];
      const planted = await last("planted by the self-test");
      same([planted?.source, Boolean(planted?.stack?.length)], ["server", true]);
      same((await last("MCP self-test client"))?.source, "client-1");
    },
  ],
  [
    "run_script_in_play_mode: finds the script and line",
    async (session) => {
      const { partial } = await session.refusal(runScriptInPlayMode, { code: "task.wait(0.5) return 7", mode: "run" });
      const { value, errors = [] } = (partial ?? {}) as Partial<typeof runScriptInPlayMode.output.static>;
      const planted = errors.find(({ script }) => script === `${session.scratch}.Planted`);
      same([value, planted?.line], [7, 2]);
    },
  ],
];
