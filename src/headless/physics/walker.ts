// A humanoid's legs. As in Roblox, they are rays that hold the body above the floor.
import type Jolt from "jolt-physics/wasm";
import { axisOf, pointToWorld } from "../../geometry/poses.ts";
import {
  add,
  DEGREE,
  dot,
  fromOrientation,
  length,
  scale,
  subtract,
  unit,
  type Vector,
} from "../../geometry/vectors.ts";
import { frictionBetween, physiqueOf } from "../space/materials.ts";
import { finiteVector, type Part } from "../space/part.ts";
import type { Accepts, Hit } from "../space/space.ts";
import type { Assembly } from "./assembly.ts";
import { beltVelocity } from "./contacts.ts";
import { FRAME, vectorOf } from "./jolt.ts";
import type { Simulation } from "./simulation.ts";

const GROUND_ACCELERATION = 740;
const AIR_ACCELERATION = 140;
/** A floor with less friction than this gives less grip. */
const FULL_GRIP = 0.25;
const FASTEST_STEP_UP = 30;
/** How far down the legs follow a floor that they are on. */
const STEP_DOWN = 1;
/** A push that lifts the body faster than this takes it off the floor. */
const LIFT_OFF = 4;
const SLIDING_SPEED = 16;
const CLIMBING_SHARE = 0.7;
const TURNING_RATE = 12;
/** Where the rays are, in half sizes of the root. */
const FEET = [0, -0.9, 0.9].flatMap((x) => [0, -0.9, 0.9].map((z) => [x, z]));

const level = ([x, , z]: Vector): Vector => [x, 0, z];

function approach(from: Vector, to: Vector, most: number): Vector {
  const change = subtract(to, from);
  return length(change) <= most ? to : add(from, scale(unit(change), most));
}

export class Walker {
  floor: Part | undefined;
  private footing: WalkerReport["footing"] = "Freefall";
  /** The vertical speed that the legs gave in the last frame, and that of the floor. */
  private rise = 0;
  private carried: Vector = [0, 0, 0];
  private material: string | undefined;
  private readonly isObstacle: Accepts = (part) =>
    part.canCollide &&
    part.assemblyRoot !== this.assembly.root.id &&
    this.simulation.collides(this.assembly.root, part);

  constructor(
    private readonly simulation: Simulation,
    readonly assembly: Assembly,
  ) {}

  /** Sets the body's velocities for the coming frame. */
  drive(intent: WalkerIntent): void {
    const { assembly, simulation } = this;
    const { gravity } = simulation.space.settings;
    const wanted = finiteVector(intent.velocity);
    const current = subtract(assembly.velocity, [0, this.rise, 0]);
    const weight = assembly.mass.mass * gravity;
    const lift = vectorOf((assembly.body as Jolt.Body).GetAccumulatedForce())[1];
    const isRising = current[1] - this.carried[1] > LIFT_OFF || (lift > weight && weight > 0);
    const floor = isRising && this.footing !== "Climbing" ? undefined : this.findFloor(intent.height, current[1]);
    const ladder = intent.climbs ? this.findLadder(intent.height, wanted, floor) : undefined;
    const depth = intent.swims ? simulation.space.ground.depthAt(assembly.root.solid.centre) : -1;
    const isAfloat = depth > (this.footing === "Swimming" && !isRising ? -1 : 0) && !(floor && depth < 1);

    this.floor = floor?.part;
    this.material = floor?.part.className === "Terrain" ? floor.material : undefined;
    this.rise = 0;
    this.carried = floor ? this.velocityOf(floor) : [0, 0, 0];
    this.footing = ladder ? "Climbing" : isAfloat ? "Swimming" : floor ? "Running" : "Freefall";
    let velocity = add(approach(level(current), level(wanted), AIR_ACCELERATION * FRAME), [0, current[1], 0]);
    if (ladder) velocity = add(scale(ladder.normal, -2), [0, -dot(wanted, ladder.normal) * CLIMBING_SHARE, 0]);
    else if (isAfloat) velocity[1] = wanted[1] || Math.min(depth * 4, 3);
    else if (floor) velocity = this.walk(intent, floor, wanted, current);

    if (intent.jumpSpeed !== undefined && (this.footing !== "Freefall" || intent.jumpsInAir)) {
      // Half a step's gravity makes up for the solver's stepping, so that the jump is as high as was asked.
      velocity[1] = this.carried[1] + intent.jumpSpeed + (gravity * FRAME) / simulation.substeps / 2;
      if (ladder) velocity = add(velocity, scale(ladder.normal, intent.jumpSpeed / 2));
      [this.footing, this.floor, this.rise] = ["Jumping", undefined, 0];
    }
    if (this.footing !== "Freefall" && this.footing !== "Jumping" && lift < weight)
      assembly.body?.AddForce(simulation.solver.vector([0, weight - lift, 0]));
    assembly.wake();
    assembly.setVelocities(velocity, [0, this.turn(intent.turns && !ladder ? wanted : [0, 0, 0], floor), 0]);
  }

  report(): WalkerReport {
    const velocity = subtract(this.assembly.velocity, add(this.carried, [0, this.rise, 0]));
    return { footing: this.footing, floor: this.floor?.id, material: this.material, velocity };
  }

  private walk(intent: WalkerIntent, floor: Hit, wanted: Vector, current: Vector): Vector {
    const { assembly, simulation } = this;
    let target = level(wanted);
    if (floor.normal[1] < Math.cos(intent.maxSlope * DEGREE) - 1e-4) {
      const downhill = unit(level(floor.normal));
      target = add(target, scale(downhill, Math.max(0, SLIDING_SPEED - dot(target, downhill))));
    }
    const surface = floor.part.className === "Terrain" ? physiqueOf(floor.material) : floor.part.physique;
    const grip = Math.min(1, frictionBetween(surface, physiqueOf("Plastic")) / FULL_GRIP);
    const velocity = approach(
      level(current),
      add(target, level(this.carried)),
      GROUND_ACCELERATION * grip ** 2 * FRAME,
    );
    this.rise = Math.min((floor.point[1] + intent.height - assembly.root.solid.centre[1]) / FRAME, FASTEST_STEP_UP);
    if (Math.abs(this.rise) < 0.01) this.rise = 0;
    const beneath = simulation.assemblyOf(floor.part);
    // The full weight on something much lighter would shoot it away.
    const load = beneath && Math.min(assembly.mass.mass, 2 * beneath.mass.mass) * simulation.space.settings.gravity;
    if (load) simulation.push(floor.part.id, [0, -load * FRAME, 0], [0, 0, 0], floor.point);
    return [velocity[0], this.carried[1] + this.rise, velocity[2]];
  }

  private velocityOf({ part, point }: Hit): Vector {
    return this.simulation.assemblyOf(part)?.velocityAt(point) ?? beltVelocity(part, point);
  }

  private findFloor(height: number, verticalSpeed: number): Hit | undefined {
    const { space } = this.simulation;
    const { solid } = this.assembly.root;
    const fall = (Math.max(0, -verticalSpeed) + space.settings.gravity * FRAME) * FRAME;
    const way: Vector = [0, -height - (this.footing === "Running" ? STEP_DOWN : Math.max(fall, 0.01)), 0];
    let highest: Hit | undefined;
    for (const [x, z] of FEET) {
      const hit = space.raycast(pointToWorld(solid, [x * solid.half[0], 0, z * solid.half[2]]), way, this.isObstacle);
      if (hit && hit.point[1] > (highest?.point[1] ?? -Infinity) + 1e-3) highest = hit;
    }
    return highest;
  }

  private findLadder(height: number, wanted: Vector, floor: Hit | undefined): Hit | undefined {
    const { solid } = this.assembly.root;
    if (this.footing !== "Climbing" && length(wanted) === 0) return undefined;
    const way = scale(axisOf(solid, 2), -solid.half[2] - 0.7);
    for (const drop of [0, solid.half[1], height - 0.5]) {
      const hit = this.simulation.space.raycast(subtract(solid.centre, [0, drop, 0]), way, this.isObstacle);
      if (hit?.part.className !== "TrussPart" || Math.abs(hit.normal[1]) > 0.5 || floor?.part === hit.part) continue;
      return dot(wanted, hit.normal) < 0 || (this.footing === "Climbing" && !floor) ? hit : undefined;
    }
    return undefined;
  }

  /** Stands the body up, and returns how fast it is to turn. */
  private turn(towards: Vector, floor: Hit | undefined): number {
    const { solid } = this.assembly.root;
    const back = axisOf(solid, 2);
    const heading = Math.atan2(back[0], back[2]);
    if (solid.rotation[1][1] < 0.9999)
      this.assembly.place({ centre: solid.centre, rotation: fromOrientation([0, heading / DEGREE, 0]) });
    if (length(level(towards)) < 1e-3)
      return floor ? (this.simulation.assemblyOf(floor.part)?.spin ?? floor.part.spin)[1] : 0;
    const angle = Math.atan2(-towards[0], -towards[2]) - heading;
    return Math.atan2(Math.sin(angle), Math.cos(angle)) * TURNING_RATE;
  }
}
