// Roblox's two block bodies. Positions are from the root part's centre, which is three studs above the feet.

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";

export const ROOT_HEIGHT = 3;
const ROOT = "HumanoidRootPart";
const at = (x: number, y: number, z = 0): Vector3 => new Vector3(x, y, z);

export type Limb = "Head" | "Torso" | "LeftArm" | "RightArm" | "LeftLeg" | "RightLeg";
type Piece = [name: string, limb: Limb | undefined, size: Vector3, centre: Vector3];
type Joint = [name: string, from: string, to: string, frame: CFrame];
type Point = [name: string, part: string, frame: CFrame];
interface Plan {
  pieces: Piece[];
  joints: Joint[];
  points: Point[];
}

const HANGING = CFrame.Angles(-math.pi / 2, 0, 0);
const SIDES = [
  ["Left", -1],
  ["Right", 1],
] as const;

/** Where accessories and tools go. `sided` names the part of one side that serves as its arm, hand or foot. */
function fittings(chest: string, waist: string, sided: (side: string) => [string, string, string]): Point[] {
  const points: Point[] = [
    ["Root", ROOT, CFrame.identity],
    ["Hair", "Head", new CFrame(0, 2.1, 0)],
    ["Hat", "Head", new CFrame(0, 2.1, 0)],
    ["FaceFront", "Head", new CFrame(0, 1.5, -0.6)],
    ["FaceCenter", "Head", new CFrame(0, 1.5, 0)],
    ["Neck", chest, new CFrame(0, 1, 0)],
    ["BodyFront", chest, new CFrame(0, 0, -0.5)],
    ["BodyBack", chest, new CFrame(0, 0, 0.5)],
    ["WaistFront", waist, new CFrame(0, -1, -0.5)],
    ["WaistCenter", waist, new CFrame(0, -1, 0)],
    ["WaistBack", waist, new CFrame(0, -1, 0.5)],
  ];
  for (const [side, x] of SIDES) {
    const [arm, hand, foot] = sided(side);
    points.push([`${side}Collar`, chest, new CFrame(x, 1, 0)]);
    points.push([`${side}Shoulder`, arm, new CFrame(1.5 * x, 1, 0)]);
    points.push([`${side}Grip`, hand, HANGING.add(at(1.5 * x, -1))]);
    points.push([`${side}Foot`, foot, new CFrame(0.5 * x, -3, 0)]);
  }
  return points;
}

function r6(): Plan {
  const upright = new CFrame(0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 1, 0);
  const pieces: Piece[] = [
    ["Head", "Head", at(2, 1, 1), at(0, 1.5)],
    ["Torso", "Torso", at(2, 2, 1), Vector3.zero],
  ];
  const joints: Joint[] = [
    ["RootJoint", ROOT, "Torso", upright],
    ["Neck", "Torso", "Head", upright.add(at(0, 1))],
  ];
  for (const [side, x] of SIDES) {
    const outwards = new CFrame(0, 0, 0, 0, 0, x, 0, 1, 0, -x, 0, 0);
    pieces.push([`${side} Arm`, `${side}Arm`, at(1, 2, 1), at(1.5 * x, 0)]);
    pieces.push([`${side} Leg`, `${side}Leg`, at(1, 2, 1), at(0.5 * x, -2)]);
    joints.push([`${side} Shoulder`, "Torso", `${side} Arm`, outwards.add(at(x, 0.5))]);
    joints.push([`${side} Hip`, "Torso", `${side} Leg`, outwards.add(at(x, -1))]);
  }
  const points = fittings("Torso", "Torso", (side) => [`${side} Arm`, `${side} Arm`, `${side} Leg`]);
  return { pieces, joints, points };
}

function r15(): Plan {
  const pieces: Piece[] = [
    ["Head", "Head", at(1.2, 1.2, 1.2), at(0, 1.5)],
    ["UpperTorso", "Torso", at(2, 1.6, 1), at(0, 0.2)],
    ["LowerTorso", "Torso", at(2, 0.4, 1), at(0, -0.8)],
  ];
  const joints: Joint[] = [
    ["Root", ROOT, "LowerTorso", new CFrame(0, -1, 0)],
    ["Waist", "LowerTorso", "UpperTorso", new CFrame(0, -0.6, 0)],
    ["Neck", "UpperTorso", "Head", new CFrame(0, 1, 0)],
  ];
  for (const [side, x] of SIDES) {
    let previous = "UpperTorso";
    const add = (name: string, limb: Limb, height: number, centre: Vector3, joint: string, pivot: Vector3): void => {
      pieces.push([side + name, limb, at(1, height, 1), centre]);
      joints.push([side + joint, previous, side + name, new CFrame(pivot)]);
      previous = side + name;
    };
    add("UpperArm", `${side}Arm`, 1.169, at(1.5 * x, 0.369), "Shoulder", at(x, 0.763));
    add("LowerArm", `${side}Arm`, 1.052, at(1.5 * x, -0.224), "Elbow", at(1.5 * x, 0.035));
    add("Hand", `${side}Arm`, 0.3, at(1.5 * x, -0.85), "Wrist", at(1.5 * x, -0.725));
    previous = "LowerTorso";
    add("UpperLeg", `${side}Leg`, 1.217, at(0.5 * x, -1.421), "Hip", at(0.5 * x, -1));
    add("LowerLeg", `${side}Leg`, 1.193, at(0.5 * x, -2.201), "Knee", at(0.5 * x, -1.822));
    add("Foot", `${side}Leg`, 0.3, at(0.5 * x, -2.85), "Ankle", at(0.5 * x, -2.748));
  }
  const points = fittings("UpperTorso", "LowerTorso", (side) => [`${side}UpperArm`, `${side}Hand`, `${side}Foot`]);
  for (const [name, from, to, frame] of joints) {
    points.push([`${name}Rig`, from, frame]);
    points.push([`${name}Rig`, to, frame]);
  }
  return { pieces, joints, points };
}

const PLANS = { R6: r6(), R15: r15() };

/** The limb that a body part of either rig belongs to, by the part's name. */
export const LIMBS = new Map<string, Limb>();
for (const [, { pieces }] of pairs(PLANS)) for (const [name, limb] of pieces) if (limb) LIMBS.set(name, limb);

const SCALES = {
  BodyDepthScale: 1,
  BodyHeightScale: 1,
  BodyWidthScale: 1,
  HeadScale: 1,
  BodyTypeScale: 0,
  BodyProportionScale: 0,
};

/** A grey body at the origin, with its joints, attachments and Humanoid. */
export function buildRig(rigType: Enum.HumanoidRigType): Node<Model> {
  const isR15 = rigType === Enum.HumanoidRigType.R15;
  const { pieces, joints, points } = PLANS[rigType.Name];
  const model = tree.create("Model");
  const root = store.create(
    "Part",
    ROOT,
    { Size: at(2, 2, 1), CFrame: CFrame.identity, Transparency: 1, CanCollide: isR15 },
    model,
  );
  const parts: Record<string, Node<Part>> = { [ROOT]: root };
  const smooth = Enum.SurfaceType.Smooth;
  for (const [name, limb, size, centre] of pieces) {
    const isSolid = limb === "Torso" || limb === "Head";
    const properties = {
      Size: size,
      CFrame: new CFrame(centre),
      CanCollide: isSolid,
      TopSurface: smooth,
      BottomSurface: smooth,
    };
    parts[name] = store.create("Part", name, properties, model);
  }
  const within = (part: string, frame: CFrame): CFrame => frame.sub(store.get(parts[part], "CFrame").Position);
  for (const [name, part, frame] of points)
    store.create("Attachment", `${name}Attachment`, { CFrame: within(part, frame) }, parts[part]);
  for (const [name, from, to, frame] of joints) {
    const ends = { Part0: parts[from].object, Part1: parts[to].object, C0: within(from, frame), C1: within(to, frame) };
    store.create("Motor6D", name, ends, parts[isR15 ? to : from]);
  }
  store.create("Decal", "face", undefined, parts.Head);
  if (!isR15) store.create("SpecialMesh", "Mesh", { Scale: Vector3.one.mul(1.25) }, parts.Head);
  store.set(model, "PrimaryPart", root.object);
  const humanoid = store.create("Humanoid", undefined, { RigType: rigType, HipHeight: isR15 ? 2 : 0 }, model);
  store.create("Animator", undefined, undefined, humanoid);
  if (isR15) for (const [name, scale] of pairs(SCALES)) store.create("NumberValue", name, { Value: scale }, humanoid);
  store.create("BodyColors", "Body Colors", undefined, model);
  return model;
}
