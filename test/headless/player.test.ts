import { beforeAll, describe, expect, test } from "bun:test";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createFile, createInstance, writeBinary } from "../../src/rbxm/index.ts";
import { until } from "../support/hub.ts";
import { sharedWindow } from "./engine.ts";

const { shared, person, shown } = sharedWindow();
const server = (source: string) => shown(`local player = game.Players.Player1 ${source}`, "server");
const client = (source: string) =>
  shown(
    `local player, service, camera = game.Players.LocalPlayer, game:GetService("UserInputService"), workspace.CurrentCamera
     local input, heard = service:CreateVirtualInput(), {}
     local function hear(text) table.insert(heard, tostring(text)) end
     local function tap(key) input:SendKey(true, key) task.wait() input:SendKey(false, key) task.wait() end
     ${source}
     return table.concat(heard, " ")`,
    "client",
  );

describe("in a playtest", () => {
  beforeAll(async () => {
    await person("studio.play()");
    await client("repeat task.wait() until camera.CameraSubject task.wait()");
  });

  test("the character is an R15 body whose joints agree with its parts", async () => {
    const result = await server(`local body, joints, worst = player.Character, 0, 0
      for _, joint in body:GetDescendants() do
        if joint:IsA("Motor6D") then
          joints += 1
          worst = math.max(worst, ((joint.Part0.CFrame * joint.C0).Position - (joint.Part1.CFrame * joint.C1).Position).Magnitude)
        end
      end
      return body.Humanoid.RigType.Name, joints, worst < 0.01, body.Animate.walk.WalkAnim.ClassName, body.Health.ClassName,
        body.Humanoid.HumanoidDescription.HeightScale, body.Humanoid:GetLimb(body.LeftHand).Name, player.UserId`);
    expect(result).toBe("R15 | 15 | true | Animation | Script | 1 | LeftArm | -1");
  });

  test("bound actions hear a key by priority, and one that sinks it marks it as processed", async () => {
    const heard = await client(`local actions = game:GetService("ContextActionService")
      local function bind(name, priority, result)
        actions:BindActionAtPriority(name, function(_, state) hear(name .. state.Name) return result end, false, priority, Enum.KeyCode.Q)
      end
      bind("low", 1) bind("high", 3, Enum.ContextActionResult.Pass) bind("middle", 2)
      local link = service.InputBegan:Connect(function(began, isProcessed) hear(isProcessed) hear(service:IsKeyDown(began.KeyCode)) end)
      tap(Enum.KeyCode.Q) link:Disconnect()`);
    expect(heard).toBe("highBegin middleBegin true true highEnd middleEnd");
  });

  test("input actions follow their bindings, unless a context above sinks the key", async () => {
    const heard = await client(`local function context(priority, kind, property)
        local action = Instance.new("InputAction", Instance.new("InputContext", player))
        action.Type, action.Parent.Priority, action.Parent.Sink = kind, priority, true
        Instance.new("InputBinding", action)[property] = Enum.KeyCode.J
        action.StateChanged:Connect(hear)
        return action.Parent
      end
      context(1, "Direction2D", "Left")
      local top = context(2, "Bool", "KeyCode")
      tap(Enum.KeyCode.J) top.Enabled = false tap(Enum.KeyCode.J)`);
    expect(heard).toBe("true false -1, 0 0, 0");
  });

  test("PlayerModule's controls read the keys until they are disabled", async () => {
    const heard = await client(`local controls = require(player.PlayerScripts.PlayerModule):GetControls()
      input:SendKey(true, Enum.KeyCode.D) hear(controls:GetMoveVector())
      controls:Disable() hear(controls:GetMoveVector())
      input:SendKey(false, Enum.KeyCode.D) controls:Enable()`);
    expect(heard).toBe("1, 0, 0 0, 0, 0");
  });

  test("the controls undo a script's Move in the next frame, so a game's own controller reads the player's wish", async () => {
    const heard = await client(`local humanoid = player.Character.Humanoid
      humanoid:Move(Vector3.xAxis) hear(humanoid:GetMoveVelocity().X)
      game:GetService("RunService").RenderStepped:Wait() hear(humanoid:GetMoveVelocity().X)`);
    expect(heard).toBe("16 0");
  });

  test("the camera follows the head, and its rays and projections are each other's inverse", async () => {
    const heard =
      await client(`hear(math.round((camera.CFrame.Position - player.Character.Head.Position).Magnitude * 2) / 2)
      local ray = camera:ScreenPointToRay(300, 200)
      local point, isInView = camera:WorldToViewportPoint(ray.Origin + ray.Direction * 20)
      hear(math.round(point.X)) hear(math.round(point.Y - game:GetService("GuiService"):GetGuiInset().Y)) hear(isInView)
      input:SendMousePosition(Vector2.new(30, camera.ViewportSize.Y - 10)) hear(player:GetMouse().Target)`);
    expect(heard).toBe("12.5 300 200 true Baseplate");
  });

  test("render steps run by priority", async () => {
    const heard = await client(`local run = game:GetService("RunService")
      for _, priority in { 300, 100, 200 } do
        run:BindToRenderStep(priority, priority, function() hear(priority) run:UnbindFromRenderStep(priority) end)
      end
      repeat task.wait() until #heard == 3`);
    expect(heard).toBe("100 200 300");
  });

  test("a number key equips a tool on the server, a click uses it, and Backspace drops it", async () => {
    await server(`local tool = Instance.new("Tool") Instance.new("Part", tool).Name = "Handle"
      tool.Activated:Connect(function() workspace:SetAttribute("Grip", player.Character.RightHand.RightGrip.Part1.Name) end)
      tool.Parent = player.Backpack`);
    await client(`player.Backpack:WaitForChild("Tool") tap(Enum.KeyCode.One)
      for _, isDown in { true, false } do input:SendMouseButton(Vector2.new(600, 300), Enum.UserInputType.MouseButton1, isDown) end`);
    await until(async () => (await server(`return workspace:GetAttribute("Grip")`)) === "Handle");
    await client("tap(Enum.KeyCode.Backspace)");
    await until(async () => (await server(`return workspace:FindFirstChild("Tool")`)) === "Tool");
  });

  test("a registered animation keeps its own times, and the server hears a client play it", async () => {
    await server(
      `player.Character.Humanoid.Animator.AnimationPlayed:Once(function() workspace:SetAttribute("Played", true) end)`,
    );
    const heard = await client(`local sequence, animation = Instance.new("KeyframeSequence"), Instance.new("Animation")
      sequence.Loop = false
      local hit, last = Instance.new("Keyframe", sequence), Instance.new("Keyframe", sequence)
      hit.Name, hit.Time, last.Time = "Swing", 0.125, 0.25
      Instance.new("KeyframeMarker", hit).Value = "left"
      animation.AnimationId = game:GetService("KeyframeSequenceProvider"):RegisterKeyframeSequence(sequence)
      local track = player.Character.Humanoid:LoadAnimation(animation)
      track:GetMarkerReachedSignal("KeyframeMarker"):Connect(hear)
      track.Stopped:Connect(function() hear(track.TimePosition) end)
      track:Play(0) hear(track:GetTimeOfKeyframe("Swing")) track.Ended:Wait() hear(track.WeightCurrent)`);
    expect(heard).toBe("0.125 left 0.25 0");
    await until(async () => (await server(`return workspace:GetAttribute("Played")`)) === "true");
  });

  test("a sound pauses where it is, and ends by itself unless it loops", async () => {
    const heard = await client(`local sound = Instance.new("Sound", workspace)
      sound.SoundId, sound.PlaybackSpeed, sound.TimePosition = "rbxassetid://1", 0, 0.5
      sound:Play() sound:Pause() hear(sound.TimePosition) hear(sound.IsPaused)
      sound.PlaybackSpeed = 10 sound:Resume() hear(sound.Ended:Wait()) hear(sound.IsPlaying)
      sound.Looped = true sound:Play() hear(select(2, sound.DidLoop:Wait())) hear(sound.IsPlaying) sound:Destroy()`);
    expect(heard).toBe("0.5 true rbxassetid://1 false 1 true");
  });

  test("a UDim tweens through its middle after a delay, and text does not tween", async () => {
    const heard = await client(`local tweens, corner = game:GetService("TweenService"), Instance.new("UICorner")
      local tween = tweens:Create(corner, TweenInfo.new(1000, Enum.EasingStyle.Linear, Enum.EasingDirection.In, 0, false, 0.05), { CornerRadius = UDim.new(1, 0) })
      tween:Play() hear(tween.PlaybackState.Name)
      repeat task.wait() until corner.CornerRadius.Scale > 0
      hear(corner.CornerRadius.Scale < 1) tween:Cancel()
      hear(pcall(tweens.Create, tweens, corner, TweenInfo.new(), { Name = "Round" }))
      hear(math.round(tweens:SmoothDamp(0, 10, 0, 1, nil, 1) * 100))`);
    expect(heard).toBe(`Delayed true false ${Math.round((10 - 30 * Math.exp(-2)) * 100)}`);
  });

  test("a respawn keeps StarterGear, fires in Roblox's order, and uses the team's pad and its force field", async () => {
    const result = await server(`local order = {}
      for _, name in { "CharacterRemoving", "CharacterAdded", "CharacterAppearanceLoaded" } do
        player[name]:Once(function() table.insert(order, name) end)
      end
      Instance.new("Tool", player.StarterGear).Name = "Kept"
      local pad = workspace.SpawnLocation:Clone()
      workspace.SpawnLocation.Neutral = false
      pad.Position, pad.Neutral, pad.TeamColor, pad.Duration, pad.Parent = Vector3.new(50, 0.5, 0), false, BrickColor.Red(), 10, workspace
      player.TeamColor, player.Neutral = BrickColor.Red(), false
      player:LoadCharacterAsync()
      local body, x = player.Character, player.Character:GetPivot().X
      body.Humanoid:TakeDamage(50) task.wait()
      return table.concat(order, " "), player.Backpack.Kept, x, body.Humanoid.Health`);
    expect(result).toBe("CharacterRemoving CharacterAdded CharacterAppearanceLoaded | Kept | 50 | 100");
  });

  test("a kicked player leaves for that reason, and firing a remote at it is no error", async () => {
    const result = await server(`player:Kick()
      local _, reason = game.Players.PlayerRemoving:Wait() task.wait()
      return reason.Name, pcall(function() Instance.new("RemoteEvent", workspace):FireClient(player) end)`);
    expect(result).toBe("CreatorKick | true");
  });
});

test("a place that asks for R6 gets it, and its own Health script replaces Roblox's", async () => {
  const own = createInstance("Script", "Health", { Source: { type: "String", value: 'script:AddTag("Own")' } });
  const scripts = createInstance("StarterCharacterScripts", "StarterCharacterScripts", {}, [own]);
  const starter = createInstance("StarterPlayer", "StarterPlayer", { GameSettingsAvatar: { type: "Enum", value: 0 } }, [
    scripts,
  ]);
  const [place, check] = ["r6.rbxl", "check.luau"].map((name) => join(shared.hub.project, name));
  writeFileSync(place, writeBinary(createFile([starter])));
  writeFileSync(
    check,
    `local body = game.Players.Player1.Character task.wait()
    print(body.Humanoid.RigType.Name, body.Torso["Left Hip"].Part1, body.Health:HasTag("Own"))`,
  );
  expect((await shared.hub.cli(["headless", place, "--run", check, "--play"])).stdout).toContain("R6 Left Leg true");
});
