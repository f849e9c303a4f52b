import { near, playScenes } from "./scenes.ts";

playScenes([
  [
    "a part falls as gravity says",
    `local part = loose(at + V(0, 500, 0))
        for _ = 1, 60 do game:GetService("RunService").Heartbeat:Wait() end
    local speed = -part.AssemblyLinearVelocity.Y
    return speed, 500 - part.Position.Y - speed ^ 2 / 2 / 196.2`,
    [near(196.2, 3.3), near(0, 0.9)],
  ],
  [
    "a stack comes to rest where it was built",
    `local top
    for level = 0, 7 do top = loose(at + V(0, 1 + 2 * level, 0)) end
    task.wait(3)
    return top.Position.Y, (top.Position - at).X, top.AssemblyLinearVelocity.Magnitude`,
    [near(15, 0.1), near(0, 0.1), 0],
  ],
  [
    "each shape rests on the floor",
    `local parts = {}
    for index, shape in { "Ball", "Cylinder", "Wedge", "CornerWedge" } do
      parts[index] = loose(at + V(index * 10, 1.5, 0), V(2, 2, 2), { Shape = shape })
    end
    task.wait(2)
    return parts[1].Position.Y, parts[2].Position.Y, parts[3].Position.Y, parts[4].Position.Y`,
    [near(1), near(1), near(1), near(1)],
  ],
  [
    "nothing fast passes through a thin floor",
    `fixed(at + V(0, 50, 0), V(190, 0.05, 190))
    local parts, through = {}, 0
    for index = 1, 12 do
      parts[index] = loose(at + V(index * 8 - 50, 90 + index * 1.37, 0), V(0.5, 0.5, 0.5), {
        Shape = if index % 2 == 0 then "Ball" else "Block", Material = "Snow", AssemblyLinearVelocity = V(0, -300 * index, 0) })
    end
    task.wait(0.3)
    for _, part in parts do through += if part.Position.Y < 50 then 1 else 0 end
    return through`,
    [0],
  ],
  [
    "friction and bounce come from the material",
    `local function slid(z, material)
      return loose(at + V(0, 0.5, z), V(4, 1, 4), { Material = material, AssemblyLinearVelocity = V(30, 0, 0) })
    end
    local plastic, ice = slid(0, "Plastic"), slid(10, "Ice")
    local ball = loose(at + V(0, 21, 30), nil, { Shape = "Ball" })
    task.wait(0.5)
    local top = highest(ball, 2)
    return (plastic.Position - at).X, (ice.Position - at).X, top - 1`,
    [near(900 / (2 * 0.3 * 196.2), 0.3), near(900 / (2 * 0.09 * 196.2), 0.6), near(5, 0.4)],
  ],
  [
    "an impulse and a conveyor move a part",
    `local part = loose(at + V(0, 300, 0))
    part:ApplyImpulse(V(part.AssemblyMass * 10, 0, 0))
    fixed(at + V(0, 1, 20), V(100, 2, 10), { AssemblyLinearVelocity = V(-8, 0, 0) })
    local rider = loose(at + V(0, 3, 20))
    task.wait(1)
    return part.Mass, part.AssemblyLinearVelocity.X, rider.AssemblyLinearVelocity.X`,
    [near(5.6, 1e-4), near(10), near(-8)],
  ],
  [
    "welded parts fall as one, until the weld goes",
    `local leg, top = loose(at + V(0, 10, 0), V(6, 4, 6)), loose(at + V(0, 20, 0))
    local weld = make("WeldConstraint", { Part0 = leg, Part1 = top }, leg)
    task.wait(2)
    local held, root = top.Position.Y, top.AssemblyRootPart == leg
    weld:Destroy()
    task.wait(2)
    return held, root, top.Position.Y`,
    [near(12), true, near(5)],
  ],
  [
    "a part falls when its support goes, and is destroyed far below",
    `local ledge = fixed(at + V(110, 0, 0), V(8, 1, 8))
    local model = make("Model", {})
    loose(at + V(110, 1.5, 0)).Parent = model
    task.wait(1.5)
    local stayed = model.Parent == workspace
    ledge:Destroy()
    task.wait(2.5)
    return stayed, model.Parent == nil, #model:GetChildren()`,
    [true, true, 0],
  ],
  [
    "collision groups, CanCollide and NoCollisionConstraint let parts through",
    `local service = game:GetService("PhysicsService")
    service:RegisterCollisionGroup("Ghosts")
    service:RegisterCollisionGroup("Shelves")
    service:CollisionGroupSetCollidable("Ghosts", "Shelves", false)
    local shelf = fixed(at + V(0, 10, 0), V(60, 1, 10), { CollisionGroup = "Shelves" })
    fixed(at + V(0, 10, 20), V(10, 1, 10), { CanCollide = false })
    local parts = { loose(at + V(0, 12, 0)), loose(at + V(10, 12, 0), nil, { CollisionGroup = "Ghosts" }), loose(at + V(20, 12, 0)), loose(at + V(0, 12, 20)) }
    make("NoCollisionConstraint", { Part0 = shelf, Part1 = parts[3] })
    task.wait(2.5)
    return parts[1].Position.Y, parts[2].Position.Y, parts[3].Position.Y, parts[4].Position.Y`,
    [near(11.5), near(1), near(1), near(1)],
  ],
  [
    "Touched needs a loose part and CanTouch, and catches what is fast",
    `local log = {}
    local function sensor(name, x)
      local part = fixed(at + V(x, 20, 0), V(8, 0.1, 8), { CanCollide = false })
      part.Touched:Connect(function() table.insert(log, name) end)
      part.TouchEnded:Connect(function() table.insert(log, "/" .. name) end)
    end
    sensor("fast", 0) sensor("untouchable", 20) sensor("anchored", 40) sensor("slow", 60)
    loose(at + V(0, 100, 0), V(1, 1, 1), { AssemblyLinearVelocity = V(0, -900, 0), CustomPhysicalProperties = PhysicalProperties.new(1, 1, 0, 1, 100) })
    loose(at + V(20, 25, 0), nil, { CanTouch = false })
    fixed(at + V(40, 30, 0)).Position = at + V(40, 20, 0)
    loose(at + V(60, 28, 0))
    task.wait(1.5)
    return table.concat(log, " ")`,
    ["fast /fast slow /slow"],
  ],
  [
    "an explosion hits, unjoins and throws what is in its radius",
    `local post, plank, far = fixed(at + V(3, 1, 0)), loose(at + V(3, 3, 0)), loose(at + V(30, 1, 0))
    local weld = make("WeldConstraint", { Part0 = post, Part1 = plank }, post)
    local hits = {}
    make("Explosion", { Position = at + V(0, 2, 0), BlastRadius = 6 }).Hit:Connect(function(part) hits[part] = true end)
    task.wait(0.3)
    return hits[plank] == true, hits[far] == nil, weld.Parent == nil, (plank.Position - at).X > 20`,
    [true, true, true, true],
  ],
  [
    "hinges turn by motor and by servo",
    `local function hinge(x, properties)
      return join("HingeConstraint", fixed(at + V(x - 2, 10, 0)), loose(at + V(x, 10, 0), V(1, 6, 1)), CFrame.new(at + V(x, 10, 0)), properties)
    end
    local motor = hinge(0, { ActuatorType = "Motor", AngularVelocity = 3, MotorMaxTorque = math.huge })
    local servo = hinge(10, { ActuatorType = "Servo", TargetAngle = -60, AngularSpeed = 4, ServoMaxTorque = 1e6 })
    local limited = hinge(20, { ActuatorType = "Motor", AngularVelocity = 3, MotorMaxTorque = 500, LimitsEnabled = true, LowerAngle = -10, UpperAngle = 30 })
    task.wait(2)
    return motor.Attachment1.Parent.AssemblyAngularVelocity.X, servo.CurrentAngle, limited.CurrentAngle`,
    [near(3), near(-60, 0.5), near(30, 1)],
  ],
  [
    "sliders slide, and a ball socket swings",
    `local up = CFrame.Angles(0, 0, math.pi / 2)
    local lift = join("PrismaticConstraint", fixed(at + V(4, 10, 0)), loose(at + V(0, 10, 0)), up + at + V(0, 10, 0),
      { ActuatorType = "Servo", TargetPosition = 6, Speed = 10, ServoMaxForce = 1e6 })
    local drill = join("CylindricalConstraint", fixed(at + V(24, 10, 0)), loose(at + V(20, 10, 0)), up + at + V(20, 10, 0),
      { LimitsEnabled = true, LowerLimit = -3, UpperLimit = 0, AngularActuatorType = "Motor", AngularVelocity = 2, MotorMaxTorque = 1e5 })
    local bob = loose(at + V(45, 20, 0))
    join("BallSocketConstraint", fixed(at + V(40, 20, 0)), bob, CFrame.new(at + V(40, 20, 0)))
    task.wait(0.3)
    local swung = bob.Position.Y < 18
    task.wait(1.7)
    return lift.CurrentPosition, drill.CurrentPosition, drill.Attachment1.Parent.AssemblyAngularVelocity.Y, swung, (bob.Position - at - V(40, 20, 0)).Magnitude`,
    [near(6), near(-3), near(2), true, near(5, 0.1)],
  ],
  [
    "a rope, a rod and a spring hold their loads",
    `local function hang(x, className, properties)
      local load = loose(at + V(x, 45, 0))
      properties.Attachment0, properties.Attachment1 = attach(fixed(at + V(x, 50, 0))), attach(load)
      make(className, properties)
      return load
    end
    local loads = { hang(0, "RopeConstraint", { Length = 10 }), hang(10, "RodConstraint", { Length = 5 }),
      hang(20, "SpringConstraint", { FreeLength = 5, Stiffness = 500, Damping = 100 }) }
    task.wait(3)
    return loads[1].Position.Y, loads[2].Position.Y, loads[3].Position.Y`,
    [near(40), near(45), near(45 - (5.6 * 196.2) / 500)],
  ],
  [
    "mover constraints reach their goals",
    `local function moved(x, className, properties)
      local part = loose(at + V(x, 30, 0))
      properties.Attachment0 = attach(part)
      make(className, properties, part)
      return part
    end
    local placed = moved(0, "AlignPosition", { Mode = "OneAttachment", Position = at + V(0, 40, 5), MaxForce = 1e5, Responsiveness = 30 })
    make("AlignOrientation", { Mode = "OneAttachment", Attachment0 = placed.Attachment, CFrame = CFrame.Angles(0, 1, 0), Responsiveness = 30 }, placed)
    local driven = moved(10, "LinearVelocity", { VectorVelocity = V(0, 0, 7), MaxForce = 1e5 })
    make("AngularVelocity", { Attachment0 = driven.Attachment, AngularVelocity = V(0, 4, 0), MaxTorque = 1e5 }, driven)
    local floating = moved(20, "VectorForce", { Force = V(0, 5.6 * 196.2, 0), RelativeTo = "World" })
    task.wait(2)
    return (placed.Position - at - V(0, 40, 5)).Magnitude, math.rad(placed.Orientation.Y), driven.AssemblyLinearVelocity.Z, driven.Position.Y,
      driven.AssemblyAngularVelocity.Y, floating.Position.Y`,
    [near(0), near(1), near(7), near(30), near(4), near(30)],
  ],
  [
    "the old body movers reach theirs",
    `local strong = Vector3.one * math.huge
    local placed, driven, weak = loose(at + V(0, 30, 0)), loose(at + V(10, 30, 0)), loose(at + V(20, 30, 0))
    make("BodyPosition", { Position = at + V(0, 20, 0), MaxForce = strong }, placed)
    make("BodyGyro", { CFrame = CFrame.Angles(0.5, 0, 0), MaxTorque = strong }, placed)
    make("BodyVelocity", { Velocity = V(0, 5, 0), MaxForce = strong }, driven)
    make("BodyAngularVelocity", { AngularVelocity = V(2, 0, 0), MaxTorque = strong }, driven)
    make("BodyVelocity", { Velocity = V(0, 5, 0), MaxForce = V(0, 500, 0) }, weak)
    task.wait(2)
    return placed.Position.Y, math.rad(placed.Orientation.X), driven.Velocity.Y, driven.RotVelocity.X, weak.Position.Y < 3`,
    [near(20), near(0.5), near(5), near(2), true],
  ],
  [
    "a car on hinge motors drives",
    `local chassis = loose(at + V(0, 2, 0), V(6, 1, 10))
    for _, offset in { V(-3.6, 0, -4), V(3.6, 0, -4), V(-3.6, 0, 4), V(3.6, 0, 4) } do
      local wheel = loose(chassis.Position + offset, V(1, 4, 4), { Shape = "Cylinder" })
      join("HingeConstraint", chassis, wheel, wheel.CFrame, { ActuatorType = "Motor", AngularVelocity = -10, MotorMaxTorque = 1e5 })
    end
    task.wait(2)
    return chassis.AssemblyLinearVelocity.Z, (chassis.Position - at).X, chassis.Position.Y`,
    [near(-20, 0.3), near(0, 1), near(2)],
  ],
  [
    "terrain carries parts, and water floats what is light",
    `workspace.Terrain:FillBlock(CFrame.new(at + V(0, 4, 0)), V(32, 8, 32), "Snow")
    workspace.Terrain:FillBlock(CFrame.new(at + V(60, 12, 0)), V(32, 24, 32), "Water")
    local part, wood, metal = loose(at + V(0, 20, 0)), loose(at + V(56, 20, 0), nil, { Material = "Wood" }), loose(at + V(64, 20, 0), nil, { Material = "Metal" })
    task.wait(3)
    local rested = part.Position.Y
    workspace.Terrain:FillBall(at + V(0, 4, 0), 14, "Air")
    task.wait(2)
    return rested, part.Position.Y, wood.Position.Y, metal.Position.Y`,
    [near(11), near(1), near(26.3, 0.5), near(1)],
  ],
]);
