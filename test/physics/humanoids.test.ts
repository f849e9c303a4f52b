import { near, playScenes } from "./scenes.ts";

const PATHS = `local service = game:GetService("PathfindingService")`;

playScenes([
  [
    "a humanoid stands at its hip height and walks at its speed",
    `local humanoid, root = npc(at)
    local speeds = {}
    humanoid.Running:Connect(function(speed) table.insert(speeds, speed) end)
    humanoid:Move(V(1, 0, 0))
    task.wait(0.5)
    local from, since = root.Position.X, time()
    task.wait(2)
    local speed, facing = (root.Position.X - from) / (time() - since), root.CFrame.LookVector.X
    humanoid:Move(Vector3.zero)
    task.wait(0.3)
    return root.Position.Y, speed, facing, humanoid.FloorMaterial.Name, speeds[#speeds]`,
    [near(3), near(16, 0.01), near(1), "Plastic", 0],
  ],
  [
    "it jumps 7.2 studs, through the states of a jump",
    `local humanoid, root = npc(at)
    humanoid.UseJumpPower, humanoid.JumpHeight = false, 7.2
    local states = {}
    humanoid.StateChanged:Connect(function(_, state) table.insert(states, state.Name) end)
    humanoid.Jump = true
    local top = highest(root, 1)
    humanoid.UseJumpPower, humanoid.JumpPower = true, 50
    local seen = table.concat(states, " ")
    humanoid.Jump = true
    return top - 3, seen, highest(root, 1) - 3`,
    [near(7.2, 0.02), "Jumping Freefall Landed Running", near(2500 / 2 / 196.2, 0.02)],
  ],
  [
    "MoveTo arrives over a step, and gives up at a wall after 8 seconds",
    `local humanoid, root = npc(at)
    fixed(at + V(20, 0.75, 0), V(20, 1.5, 20))
    fixed(at + V(29, 10, 0), V(2, 20, 20))
    humanoid:MoveTo(at + V(20, 0, 0))
    local arrived = humanoid.MoveToFinished:Wait()
    task.wait(0.2)
    local reached, since = root.Position - at, time()
    humanoid:MoveTo(at + V(60, 0, 0))
    return arrived, reached.X, reached.Y, humanoid.MoveToFinished:Wait(), time() - since, (root.Position - at).X`,
    [true, near(20, 0.5), near(4.5), false, near(8), near(27.5, 0.1)],
  ],
  [
    "a slope steeper than MaxSlopeAngle cannot be walked up",
    `local function climbed(x, limit)
      fixed(at + V(x, 20, 25), V(20, 40, 40), { ClassName = "WedgePart" })
      local humanoid, root = npc(at + V(x, 0, 0))
      humanoid.MaxSlopeAngle = limit
      humanoid:Move(V(0, 0, 1))
      return highest(root, 2) - 3
    end
    return climbed(0, 50), climbed(40, 40)`,
    [near(27, 1.5), near(0, 1)],
  ],
  [
    "it climbs a truss onto a roof",
    `local humanoid, root = npc(at)
    fixed(at + V(0, 10, -5), V(2, 20, 2), { ClassName = "TrussPart" })
    fixed(at + V(0, 10, -16), V(20, 20, 20))
    local climbed = false
    humanoid.Climbing:Connect(function() climbed = true end)
    humanoid:MoveTo(at + V(0, 20, -16))
    return humanoid.MoveToFinished:Wait(), climbed, root.Position.Y`,
    [true, true, near(23)],
  ],
  [
    "it sits on a seat that it touches, and jumps off",
    `local humanoid, root = npc(at)
    local seat = fixed(at + V(6, 0.5, 0), V(2, 1, 2), { ClassName = "Seat" })
    humanoid:MoveTo(seat.Position)
    local _, taken = humanoid.Seated:Wait()
    task.wait(0.2)
    local sitting = { taken == seat and seat.Occupant == humanoid, humanoid:GetState().Name, root.Position.Y }
    humanoid.Jump = true
    task.wait(1)
    return sitting[1], sitting[2], sitting[3], seat.Occupant == nil and not humanoid.Sit, humanoid:GetState().Name`,
    [true, "Seated", near(2.5), true, "Running"],
  ],
  [
    "it rides a conveyor, and swims",
    `fixed(at + V(0, -0.4, 0), V(100, 1, 10), { AssemblyLinearVelocity = V(10, 0, 0) })
    workspace.Terrain:FillBlock(CFrame.new(at + V(0, 12, 60)), V(32, 24, 32), "Water")
    local _, rider = npc(at)
    local swimmer, body = npc(at + V(0, 15, 60))
    task.wait(3)
    return rider.AssemblyLinearVelocity.X, swimmer:GetState().Name, body.Position.Y`,
    [near(10), "Swimming", near(26, 1)],
  ],
  [
    "it dies of a fall, a broken neck or an explosion, unless shielded",
    `local fallen, beheaded, blasted, shielded = npc(at + V(115, 0, 0)), npc(at + V(40, 0, 0)), npc(at), (npc(at + V(0, 0, 4)))
    local deaths = 0
    for _, humanoid in { fallen, beheaded, blasted, shielded } do humanoid.Died:Connect(function() deaths += 1 end) end
    beheaded.Parent.Head:BreakJoints()
    make("ForceField", {}, shielded.Parent)
    make("Explosion", { Position = at + V(0, 4, 2) })
    task.wait(3)
    return deaths, shielded.Health, beheaded:GetState().Name`,
    [3, 100, "Dead"],
  ],
  [
    "an NPC chases round a wall",
    `${PATHS}
    fixed(at + V(15, 10, 0), V(2, 20, 40))
    local humanoid, root = npc(at)
    local path = service:CreatePath()
    path:ComputeAsync(root.Position, at + V(30, 3, 0))
    local widest = 0
    for _, waypoint in path:GetWaypoints() do widest = math.max(widest, math.abs((waypoint.Position - at).Z)) end
    follow(humanoid, path)
    return path.Status.Name, widest, (root.Position - at - V(30, 3, 0)).Magnitude`,
    ["Success", near(22, 1), near(0, 1)],
  ],
  [
    "a path jumps between platforms, if the agent may",
    `${PATHS}
    for index = 0, 3 do fixed(at + V(index * 9, 100 + index, 0), V(5, 1, 5)) end
    local humanoid, root = npc(at + V(0, 100.5, 0))
    local path, grounded = service:CreatePath(), service:CreatePath({ AgentCanJump = false })
    path:ComputeAsync(root.Position, at + V(27, 104, 0))
    grounded:ComputeAsync(root.Position, at + V(27, 104, 0))
    follow(humanoid, path)
    task.wait(0.5)
    return path.Status.Name, grounded.Status.Name, #grounded:GetWaypoints(), root.Position.Y`,
    ["Success", "NoPath", 0, near(106.5)],
  ],
  [
    "costs steer a path, and a new wall blocks it",
    `${PATHS}
    make("PathfindingModifier", { Label = "Lava" }, fixed(at + V(15, 1, 0), V(6, 2, 30), { CanCollide = false }))
    local plain, wary = service:CreatePath(), service:CreatePath({ Costs = { Lava = math.huge } })
    plain:ComputeAsync(at, at + V(30, 0, 0))
    wary:ComputeAsync(at, at + V(30, 0, 0))
    local clear = plain:CheckOcclusionAsync(1)
    task.delay(0.5, fixed, at + V(5, 5, 0), V(1, 10, 10))
    return #plain:GetWaypoints(), #wary:GetWaypoints() > 12, clear, plain.Blocked:Wait()`,
    [9, true, -1, 3],
  ],
]);
