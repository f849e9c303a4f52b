import { getConsoleOutput } from "../../contract/code.ts";
import { profileGame, setBreakpoints, traceGame } from "../../contract/debug.ts";
import { Failure } from "../../contract/errors.ts";
import { startStopPlay } from "../../contract/playtest.ts";
import { type Check, Skip, same } from "./session.ts";

/** Runs as a script of the test. It does nothing until its attribute is set. */
export const BUSY_SOURCE = `local function spin(missing)
	local finish = os.clock() + script:GetAttribute("Seconds")
	repeat until os.clock() > finish
end
game:GetService("RunService").Heartbeat:Connect(function()
	if script:GetAttribute("Seconds") then spin() script.Remote:FireAllClients(7) end
end)
Instance.new("RemoteEvent", script).Name = "Remote"
`;

const spinning = (seconds: number | "nil"): string => `scratch.Busy:SetAttribute("Seconds", ${seconds})`;

/** These need a running test that holds the script Busy. */
export const DEBUG_CHECKS: Check[] = [
  [
    "profile_game: the Script Profiler names a function, its line, and memory",
    async (session) => {
      await session.evaluate(spinning(0.004), "server");
      const { functions, memory } = await session.call(profileGame, { seconds: 0.5 });
      const spin = functions.find(({ name }) => name === "spin");
      same([spin?.script, spin?.line, memory.length > 0], [`${session.scratch}.Busy`, 1, true]);
    },
  ],
  [
    "profile_game: a client",
    async (session) => same((await session.call(profileGame, { seconds: 0.2, target: "client" })).frames > 0, true),
  ],
  [
    "trace_game: a plugin hears a remote",
    async (session) => {
      const { remotes } = await session.call(traceGame, { seconds: 0.5, remotes: [session.scratch] });
      same([remotes[0]?.to, remotes[0]?.samples], ["client-1", ["(7)"]]);
    },
  ],
  [
    "set_breakpoints: a hit has its locals, and the game goes on",
    async (session) => {
      const breakpoints = [{ path: `${session.scratch}.Busy`, line: 3, condition: "finish > 0" }];
      await session.call(setBreakpoints, { breakpoints, maxHits: 1 }).catch((error) => {
        throw error instanceof Failure && error.code === "unavailable" ? new Skip(error.hint) : error;
      });
      const text = `[breakpoint] Workspace.${session.folderName}.Busy:3 in`;
      const hit = await session
        .until(async () => (await session.call(getConsoleOutput, { text, lines: 1 })).lines[0])
        .finally(() => session.call(setBreakpoints, {}));
      same([hit.text.includes("missing = nil"), await session.evaluate("return 1", "server")], [true, 1]);
    },
  ],
  [
    "engine: Stats.HeartbeatTime shows a slow frame",
    async (session) => {
      const read =
        'local Stats = game:GetService("Stats") local _ = Stats.HeartbeatTime for _ = 1, 3 do task.wait() end';
      const code = `${spinning(0.06)} ${read} ${spinning("nil")} return Stats.HeartbeatTime >= 0.05`;
      same(await session.evaluate(code, "server"), true);
    },
  ],
  [
    "start_stop_play: latency holds in a running test",
    async (session) => {
      await session.call(startStopPlay, { mode: "play", latencyMs: 300 });
      await session.evaluate(
        'local ping = Instance.new("RemoteFunction") ping.Name = "Ping" ping.OnServerInvoke = function() end ping.Parent = scratch',
        "server",
      );
      const code =
        'local ping = scratch:WaitForChild("Ping") local from = os.clock() ping:InvokeServer() return os.clock() - from > 0.28';
      same(await session.evaluate(code, "client"), true);
    },
  ],
];
