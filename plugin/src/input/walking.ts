// Walks the character along a found path, or else straight. MoveToFinished also fires on giving up, so arrival is measured.
import type { Call } from "../call";
import { pathOf } from "../place/ids";
import { resolve } from "../place/resolver";
import { boundsOf } from "../playtest/viewport";
import { fail } from "../portable/failure";
import type { Action } from "./actions";
import { type Body, livingBody, localPlayer, showPoint } from "./character";

const WALK_SECONDS = 30;
const ARRIVED_STUDS = 1.25;
/** How far from the root's centre a body touches things: sideways, and up or down. */
const [REACH, HEIGHT] = [2.25, 4];
const STALLED_SECONDS = 0.4;
/** Stalls in a row, each answered with a jump, after which the way counts as blocked. */
const MOST_STALLS = 4;
const TELEPORT_STUDS = 15;
const EDGE_STUDS = 1;
const DOWN = new Vector3(0, -1, 0);

const flat = (way: Vector3): Vector3 => new Vector3(way.X, 0, way.Z);
const isStanding = ({ humanoid }: Body): boolean => humanoid.FloorMaterial !== Enum.Material.Air;

function solidAlong({ character }: Body, from: Vector3, way: Vector3): RaycastResult | undefined {
  const params = new RaycastParams();
  params.FilterDescendantsInstances = [character];
  params.RespectCanCollide = true;
  return game.GetService("Workspace").Raycast(from, way, params);
}

interface Stop {
  point: Vector3;
  needsJump: boolean;
}

function routeTo({ root, humanoid }: Body, goals: Vector3[]): Stop[] {
  const route = game
    .GetService("PathfindingService")
    .CreatePath({ AgentCanJump: humanoid.JumpHeight + humanoid.JumpPower > 0, AgentCanClimb: true });
  for (const goal of goals) {
    route.ComputeAsync(root.Position, goal);
    if (route.Status !== Enum.PathStatus.Success) continue;
    const stops = route
      .GetWaypoints()
      .map(({ Position, Action }) => ({ point: Position, needsJump: Action === Enum.PathWaypointAction.Jump }));
    stops.shift();
    return stops;
  }
  return [];
}

/** What is ahead of a standing character: floor, a gap with ground beyond or below it, or nothing to land on. */
function groundAhead(body: Body, way: Vector3): "floor" | "gap" | "void" {
  const { root, humanoid } = body;
  const hasGround = (studs: number, depth: number): boolean =>
    solidAlong(body, root.Position.add(way.mul(studs)).add(Vector3.yAxis.mul(HEIGHT)), DOWN.mul(depth + HEIGHT)) !==
    undefined;
  if (solidAlong(body, root.Position.add(way.mul(EDGE_STUDS)), DOWN.mul(HEIGHT + 1))) return "floor";
  for (let studs = 2; studs <= humanoid.WalkSpeed * 0.75; studs++) if (hasGround(studs, 100)) return "gap";
  return "void";
}

function obstacle(body: Body, way: Vector3): string {
  for (const height of [0, -2, 1.5]) {
    const hit = solidAlong(body, body.root.Position.add(Vector3.yAxis.mul(height)), way.mul(REACH + 2));
    if (hit) return `${pathOf(hit.Instance)} is in the way`;
  }
  return "it found no way on";
}

export function walk({ path, position, seconds = WALK_SECONDS }: Action, call: Call): string {
  const subject = path === undefined ? undefined : resolve(path);
  const bounds = subject ? boundsOf(subject) : { centre: new Vector3(...(position as [0, 0, 0])), size: Vector3.zero };
  if (!bounds) return fail("invalid_argument", `${path} has no parts.`, "Name a part or a model.");
  const { centre } = bounds;
  const half = bounds.size.div(2);
  const body = livingBody();
  const { humanoid, root, character } = body;
  const deadline = os.clock() + seconds;
  const stops = routeTo(body, [centre.add(Vector3.yAxis.mul(half.Y)), centre.sub(Vector3.yAxis.mul(half.Y))]);
  let here = root.Position;
  let hasTouched = false;
  let [mark, markedAt, stalls] = [here, os.clock(), 0];

  const arrive = (ending = ""): string => {
    humanoid.MoveTo(root.Position);
    return `walked to ${showPoint(here)}${ending}`;
  };
  const stop = (cause: string): never => {
    humanoid.MoveTo(root.Position);
    const message = `The character stopped at ${showPoint(here)}, ${"%.1f".format(centre.sub(here).Magnitude)} studs short: ${cause}.`;
    return fail("failed", message, "Walk there by way of other points, clear the way, or allow more seconds.");
  };

  const last: Stop = { point: centre, needsJump: false };
  for (; !call.cancelled; task.wait()) {
    const isDead = humanoid.Health <= 0 || !root.Parent || localPlayer().Character !== character;
    const wasMoved = !isDead && root.Position.sub(here).Magnitude > TELEPORT_STUDS;
    if (!wasMoved) here = root.Position;
    const gap = here.sub(centre).Abs().sub(half).Max(Vector3.zero);
    const isTouching = flat(gap).Magnitude <= REACH && gap.Y <= HEIGHT;
    hasTouched ||= isTouching;
    // Lava, a teleporter and a coin each end the walk at their edge.
    if (isDead) return hasTouched ? arrive(" and died") : stop("it died");
    if (wasMoved)
      return hasTouched
        ? arrive(` and was moved to ${showPoint(root.Position)}`)
        : stop(`the game moved it to ${showPoint(root.Position)}`);
    if (hasTouched && subject && !subject.IsDescendantOf(game)) return arrive();
    if (isTouching && flat(centre.sub(here)).Magnitude <= ARRIVED_STUDS && (isStanding(body) || stalls > 0))
      return arrive();
    if (os.clock() >= deadline) return stop(`its ${seconds} s ran out`);

    while (stops.size() > 0 && flat(stops[0].point.sub(here)).Magnitude <= ARRIVED_STUDS && stops[0].point.Y < here.Y)
      stops.shift();
    const wanted = stops[0] ?? last;
    const toGo = flat(wanted.point.sub(here));
    const way = toGo.Magnitude > 0.01 ? toGo.Unit : root.CFrame.LookVector;

    const isCheckDue = os.clock() - markedAt >= STALLED_SECONDS;
    // It is repeated in every frame, since a game's own controller cancels it with each Move.
    humanoid.MoveTo(wanted.point);
    const isClimbing = humanoid.GetState() === Enum.HumanoidStateType.Climbing;
    if (isCheckDue) {
      const isStalled =
        (isClimbing ? here.sub(mark) : flat(here.sub(mark))).Magnitude <
        humanoid.WalkSpeed * STALLED_SECONDS * 0.1 + 0.01;
      stalls = isStalled ? stalls + 1 : 0;
      [mark, markedAt] = [here, os.clock()];
      if (isStalled && isTouching && subject && gap.Y <= HEIGHT - 1 && half.Y > 1) return arrive();
      if (stalls > MOST_STALLS) return isTouching && subject ? arrive() : stop(obstacle(body, way));
      if (isStalled) humanoid.Jump = true;
    }
    if (!isStanding(body)) continue;
    const ahead = toGo.Magnitude > ARRIVED_STUDS ? groundAhead(body, way) : "floor";
    if (ahead === "void" && wanted === last && !solidAlong(body, here, way.mul(REACH)))
      return stop("there is a drop ahead with nothing to land on");
    if (ahead === "gap" || (wanted.needsJump && toGo.Magnitude <= REACH + 2)) humanoid.Jump = true;
  }
  return arrive();
}
