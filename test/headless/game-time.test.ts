import { afterAll, expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createFile, createInstance, writeBinary } from "../../src/rbxm/index.ts";
import { freePort, startHub } from "../support/hub.ts";
import { openStudio } from "../support/studio.ts";

const hub = await startHub();
afterAll(() => hub.close());

function run(source, ...args) {
  writeFileSync(join(hub.project, "job.luau"), source);
  return hub.cli(["headless", "--template", "baseplate", "--run", "job.luau", ...args]);
}

test("a one-shot run takes an hour of game time in even steps, and code can still time itself", async () => {
  const source = `local frames, uneven, before = 0, 0, os.time()
    local heard = game:GetService("RunService").Heartbeat:Connect(function(step)
      frames += 1
      uneven += if math.abs(step - 1 / 60) > 1e-6 then 1 else 0
    end)
    task.wait(2)
    heard:Disconnect()
    task.wait(3600)
    local started = os.clock()
    repeat until os.clock() - started > 0.01
    print(math.round(frames / 10), uneven, (os.time() - before) // 60, #game.ServerScriptService:GetChildren())`;
  expect(await run(source, "--play", "--timeout", "4000")).toMatchObject({ code: 0, stdout: "[server] 12 0 60 0\n" });
  expect(await run("task.wait(601)")).toMatchObject({ code: 1, stderr: expect.stringContaining("after 600 s") });
});

test.each([false, true])(
  "a one-shot test counts game time, and the plugin keeps its connection (long poll: %p)",
  async (noWebSocket) => {
    const studio = await openStudio(hub, { quirks: { noWebSocket } });
    const play = (code, timeoutSeconds) => hub.call("run_script_in_play_mode", { code, timeoutSeconds });
    const requests = () => studio.person("return studio.counters().requests");
    const before = await requests();
    expect(await play("return math.round(task.wait(280))", 290)).toMatchObject({ verdict: "passed", value: 280 });
    const late = await hub.fail("run_script_in_play_mode", { code: "task.wait(280)", timeoutSeconds: 200 });
    expect(late.error.message).toContain("still running after 200 s");
    if (!noWebSocket) expect(await requests()).toBe(before);
    await studio.close();
  },
);

test("a seed repeats every random number", async () => {
  const source = `print(math.random(1e9), Random.new():NextNumber(), game.HttpService:GenerateGUID())`;
  const drawn = async (...args) => (await run(source, ...args)).stdout.trim().split(" ");
  const [first, again, other] = [await drawn("--seed", "7"), await drawn("--seed", "7"), await drawn("--seed", "8")];
  expect(again).toEqual(first);
  expect(other.filter((value, index) => value !== first[index])).toHaveLength(3);
  expect((await run(source, "--seed", "x")).stderr).toContain("not a whole number");
});

test("a game's HTTP needs --allow-http, and a refusal under pcall is no pass", async () => {
  let requests = 0;
  const server = Bun.serve({ hostname: "127.0.0.1", port: freePort(), fetch: () => new Response(`${++requests}`) });
  const source = `print(pcall(game.HttpService.GetAsync, game.HttpService, "http://127.0.0.1:${server.port}")) script.Name = "Done"`;
  const script = createInstance("Script", "Script", { Source: { type: "String", value: source } });
  const place = createFile([
    createInstance("Workspace", "Workspace"),
    createInstance("HttpService", "HttpService", { HttpEnabled: { type: "Bool", value: true } }),
    createInstance("ServerScriptService", "ServerScriptService", {}, [script]),
  ]);
  writeFileSync(join(hub.project, "web.rbxl"), writeBinary(place));
  writeFileSync(
    join(hub.project, "job.luau"),
    `repeat task.wait() until game.ServerScriptService:FindFirstChild("Done")`,
  );
  const play = (...args) => hub.cli(["headless", "web.rbxl", "--run", "job.luau", "--play", ...args]);
  expect(await play()).toMatchObject({ code: 1, stderr: expect.stringMatching(/--allow-http[\s\S]*inconclusive/) });
  expect(requests).toBe(0);
  expect(await play("--allow-http")).toMatchObject({ code: 0, stdout: "[server] true 1\n" });
  await server.stop(true);
});
