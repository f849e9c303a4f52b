// What an explosion does, in the frame after it enters the Workspace.

import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { assemblyMass, push } from "../BasePart/motion";
import { assemblyOf } from "../JointInstance/assemblies";
import { breakJoints } from "../JointInstance/moving";
import { editGrid } from "../Terrain/grid";
import { fireEverywhere } from "../Workspace/ownership";
import { ballAt, overlapping } from "../WorldRoot/overlaps";
import { callWorld } from "../WorldRoot/world";

declare global {
  interface NodeState {
    hasExploded?: boolean;
  }
}

const { get } = store;
const LARGEST_RADIUS = 100;
/** Roblox gives no formula. With this, the default pressure throws a part at 100 studs a second. */
const SPEED_PER_PRESSURE = 100 / 500_000;
const LIFETIME_SECONDS = 3;
const AIR = 0;

function isShielded(part: Node): boolean {
  for (let holder = part.parent; holder && !holder.class.isA.Workspace; holder = holder.parent)
    if (tree.childOfClass(holder, "ForceField")) return true;
  return false;
}

export function explode(explosion: Node<Explosion>): void {
  explosion.hasExploded = true;
  const workspace = place.service("Workspace");
  const [centre, pressure] = [get(explosion, "Position"), get(explosion, "BlastPressure")];
  const radius = math.clamp(get(explosion, "BlastRadius"), 0, LARGEST_RADIUS);
  const hit = overlapping(workspace, ballAt(centre, radius), "shapes", 0, { hitsAll: true });
  const wayTo = (part: Node): Vector3 => get(part, "CFrame").Position.sub(centre);
  for (const part of hit) fireEverywhere(explosion, "Hit", part.object, wayTo(part).Magnitude);
  task.delay(LIFETIME_SECONDS, () => tree.move(explosion, undefined));
  if (!(pressure > 0)) return;

  const exposed = hit.filter((part) => part.serverId === undefined && !isShielded(part));
  const share = get(explosion, "DestroyJointRadiusPercent");
  for (const part of exposed) if (share >= 1 || wayTo(part).Magnitude < radius * share) breakJoints(part);
  const thrown = new Set<Node>();
  for (const part of exposed) {
    const { root } = assemblyOf(part);
    if (thrown.has(root)) continue;
    thrown.add(root);
    const direction = wayTo(part).Magnitude > 0 ? wayTo(part).Unit : Vector3.yAxis;
    push(root, direction.mul(assemblyMass(root)[0] * pressure * SPEED_PER_PRESSURE), Vector3.zero);
  }
  if (get(explosion, "ExplosionType").Name !== "NoCraters")
    editGrid(place.ensureChild(workspace, "Terrain"), () => callWorld("fillTerrain", ballAt(centre, radius), AIR));
}
