// The members of Humanoid that dress and equip a body, and pass animations on to its Animator.

import * as rows from "../../luau/model/rows";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import session from "../../luau/session";
import { refit } from "../Accoutrement/wearing";
import { ANIMATOR_SHORTCUTS } from "../Animator/shortcuts";
import { FIRED } from "../define";
import { applyDescription, defaultDescription } from "../HumanoidDescription/applying";
import { LIMBS } from "../Player/rig";
import { equipTool, unequipTools } from "../Tool/holding";

const RIG_POINT = "^(.+)RigAttachment$";

const beside = (humanoid: Node): Node[] => (humanoid.parent ? tree.children(humanoid.parent) : []);

function apply(humanoid: Node<Humanoid>, description: Node<HumanoidDescription>): void {
  applyDescription(humanoid, description);
  tree.fire(humanoid, "ApplyDescriptionFinished", description.object);
}

/** Joins parts that have rig attachments of one name, outwards from the root. */
function buildRigFromAttachments(humanoid: Node<Humanoid>): void {
  const root = tree.nodeOf(humanoid.object.RootPart);
  const joined: Node[] = root ? [root] : [];
  for (let index = 0; index < joined.size(); index++) {
    for (const point of tree.children(joined[index])) {
      const [name] = point.name.match(RIG_POINT);
      const part = beside(humanoid).find(
        (each) => !joined.includes(each) && tree.child(each, point.name) !== undefined,
      );
      if (!typeIs(name, "string") || !part || !tree.isA(part, "BasePart")) continue;
      joined.push(part);
      tree.child(part, name)?.object.Destroy();
      const frames = { C0: store.get(point, "CFrame"), C1: store.get(tree.child(part, point.name) as Node, "CFrame") };
      store.create("Motor6D", name, { Part0: joined[index].object as BasePart, Part1: part.object, ...frames }, part);
    }
  }
}

function replaceBodyPart(humanoid: Node<Humanoid>, which: Enum.BodyPartR15, part: Node<BasePart>): boolean {
  const old = beside(humanoid).find((each) => each.name === which.Name);
  if (!old || store.get(humanoid, "RigType") !== Enum.HumanoidRigType.R15) return false;
  tree.rename(part, which.Name);
  tree.setParent(part, humanoid.parent);
  tree.destroy(old);
  buildRigFromAttachments(humanoid);
  return true;
}

function playEmote(humanoid: Node<Humanoid>, name: string): boolean {
  return tree.childOfClass(humanoid, "HumanoidDescription")?.emotes?.[name] !== undefined;
}

export const APPEARANCE: ClassMembers["Humanoid"] = {
  AnimationPlayed: FIRED,
  GetPlayingAnimationTracks: ANIMATOR_SHORTCUTS.GetPlayingAnimationTracks,
  LoadAnimation: ANIMATOR_SHORTCUTS.LoadAnimation,
  ApplyDescriptionFinished: FIRED,
  EquipTool: ({ parent }, tool) => parent && equipTool(parent, tool),
  UnequipTools: ({ parent }) => parent && unequipTools(parent),
  AddAccessory: ({ parent }, accessory) => {
    if (!tree.isA(accessory, "Accoutrement")) error("Humanoid:AddAccessory() expects an Accessory", 0);
    tree.setParent(accessory, parent);
    if (session.role === "edit") refit(accessory);
  },
  GetAccessories: (humanoid) => tree.objects(beside(humanoid), "Accessory"),
  RemoveAccessories: (humanoid) => {
    for (const accessory of tree.objects(beside(humanoid), "Accessory")) accessory.Destroy();
  },
  GetAppliedDescription: (humanoid) => {
    const applied = tree.childOfClass(humanoid, "HumanoidDescription");
    return ((applied && rows.clone(applied)) ?? defaultDescription()).object;
  },
  GetLimb: (humanoid, part) => {
    const limb = part.parent === humanoid.parent ? LIMBS.get(part.name) : undefined;
    return Enum.Limb[limb ?? "Unknown"];
  },
  GetBodyPartR15: (humanoid, part) => {
    const name = part.name === "HumanoidRootPart" ? "RootPart" : part.name;
    return (part.parent === humanoid.parent && Enum.BodyPartR15.FromName(name)) || Enum.BodyPartR15.Unknown;
  },
  BuildRigFromAttachments: buildRigFromAttachments,
  ReplaceBodyPartR15: replaceBodyPart,
};

export const APPEARANCE_APPROXIMATED: ClassMembers["Humanoid"] = {
  ApplyDescription: apply,
  ApplyDescriptionAsync: apply,
  ApplyDescriptionReset: apply,
  ApplyDescriptionResetAsync: apply,
  PlayEmote: playEmote,
  PlayEmoteAsync: playEmote,
};
