import { beforeAll, expect, test } from "bun:test";
import { textOf } from "../support/hub.ts";
import { useHub } from "../support/place.ts";
import { HELPERS } from "./building.ts";
import { BUILD_OBBY, HEAP, PLAY_OBBY } from "./obby.ts";

const rig = useHub();
let studio;
const play = (code, more = {}) =>
  studio.call("run_script_in_play_mode", { code, target: "client", timeoutSeconds: 20, ...more });

const failing = (code, more) => studio.fail("run_script_in_play_mode", { code, ...more });

beforeAll(async () => {
  studio = await rig.open();
  await studio.call("run_code", { code: BUILD_OBBY });
});

test("a player jumps over three checkpoints, dies on lava and respawns at the last", async () => {
  const client = await rig.hub.mcp();
  const reply = textOf(
    await client.callTool({
      name: "run_script_in_play_mode",
      arguments: { code: PLAY_OBBY, target: "client", timeoutSeconds: 20 },
    }),
  );
  expect(reply).toContain('"verdict":"passed"');
  expect(reply).toContain("stages 1 2 3, again at 42.0, 6.5");
});

test("a client hears touches, moves its own parts, and drives its character unseen by the server", async () => {
  const { value } = await play(`${HELPERS}
    local player = game.Players.LocalPlayer
    local character = player.Character or player.CharacterAdded:Wait()
    local humanoid, root, heard = character.Humanoid, character.HumanoidRootPart, {}
    workspace.Checkpoint1.Touched:Once(function() table.insert(heard, "shared") end)
    fixed(V(14, 4, 0), nil, { CanCollide = false }).Touched:Once(function() table.insert(heard, "own") end)
    local crate = loose(V(28, 9, 0), nil, { Material = "Snow" })
    task.wait(0.5)
    root.CFrame = CFrame.new(11, 4.5, 0)
        humanoid.WalkSpeed = 4
    require(game.Players.LocalPlayer.PlayerScripts.PlayerModule):GetControls():Disable()
    task.wait(0.2)
    humanoid:Move(V(1, 0, 0))
    task.wait(0.8)
    local speed = root.AssemblyLinearVelocity.X
    make("BodyVelocity", { Velocity = V(0, 9, 0), MaxForce = Vector3.one * math.huge }, root)
    task.wait(0.5)
        table.sort(heard)
    return string.format("%s %.1f %.1f %.1f %s", table.concat(heard, " "), crate.Position.Y, speed, root.Velocity.Y, humanoid:GetState().Name)`);
  expect(value).toBe("own shared 3.5 4.0 9.0 Freefall");
});

test("the same code gives the same positions", async () => {
  const [first, second] = [await play(HEAP, { target: "server" }), await play(HEAP, { target: "server" })];
  expect(first.value.split(";")).toHaveLength(20);
  expect(second.value).toBe(first.value);
});

test("a constraint that the engine lacks makes the verdict inconclusive", async () => {
  const run = await failing(
    `${HELPERS} join("TorsionSpringConstraint", workspace.Lava, loose(V(52, 9, 0))) task.wait(0.2)`,
    { mode: "run", target: "server" },
  );
  expect(run).toMatchObject({ verdict: "inconclusive", notModelled: [{ member: "TorsionSpringConstraint" }] });
});

test("a typo in a Touched handler fails the verdict with its line", async () => {
  await studio.run(`local obby = game.ServerScriptService.Obby obby.Source = obby.Source:gsub("Health", "Helth")`);
  const run = await failing(PLAY_OBBY, { target: "client", timeoutSeconds: 6 });
  expect(run.verdict).toBe("failed");
  expect(run.errors).toContainEqual(
    expect.objectContaining({ line: 4, message: expect.stringContaining("Helth is not a valid member") }),
  );
});
