// https://create.roblox.com/docs/reference/engine/classes/HumanoidDescription

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as values from "../../luau/model/values";
import { define, FIRED } from "../define";

declare global {
  interface NodeState {
    emotes?: Record<string, number[] | undefined>;
    equippedEmotes?: Slot[];
    layered?: Worn[];
  }
}

interface Slot {
  Name: string;
  Slot: number;
}

interface Worn {
  AssetId: number;
  AccessoryType: Enum.AccessoryType;
  IsLayered?: boolean;
  Order?: number;
}

/** The property that lists the ids of each kind of rigid accessory. */
const RIGID = {
  Hat: "HatAccessory",
  Hair: "HairAccessory",
  Face: "FaceAccessory",
  Neck: "NeckAccessory",
  Shoulder: "ShouldersAccessory",
  Front: "FrontAccessory",
  Back: "BackAccessory",
  Waist: "WaistAccessory",
} as const;
const [NO_IDS, NO_ID, BLACK] = [{ initial: "" }, { initial: 0 }, { initial: new Color3() }];

function setEmotes(node: Node, emotes: Record<string, unknown>): void {
  node.emotes = values.copy(emotes) as Node["emotes"];
  tree.fire(node, "EmotesChanged", values.copy(emotes));
}

function accessories(node: Node, includesRigid: boolean): Worn[] {
  const all = values.copy(node.layered ?? []);
  if (!includesRigid) return all;
  for (const [kind, property] of pairs(RIGID)) {
    for (const [id] of store.get(node, property).gmatch("%d+"))
      all.push({ AssetId: tonumber(id) as number, AccessoryType: Enum.AccessoryType[kind], IsLayered: false });
  }
  return all;
}

function setAccessories(node: Node, given: defined[], includesRigid: boolean): void {
  const list = values.copy(given) as Worn[];
  node.layered = list.filter(({ Order }) => Order !== undefined).map((each) => ({ ...each, IsLayered: true }));
  if (!includesRigid) return;
  for (const [kind, property] of pairs(RIGID)) {
    const own = list.filter((each) => each.Order === undefined && each.AccessoryType.Name === kind);
    store.set(node, property, own.map(({ AssetId }) => AssetId).join(","));
  }
}

define("HumanoidDescription", {
  modelled: {
    BackAccessory: NO_IDS,
    FaceAccessory: NO_IDS,
    FrontAccessory: NO_IDS,
    HairAccessory: NO_IDS,
    HatAccessory: NO_IDS,
    NeckAccessory: NO_IDS,
    ShouldersAccessory: NO_IDS,
    WaistAccessory: NO_IDS,
    Head: NO_ID,
    Torso: NO_ID,
    LeftArm: NO_ID,
    RightArm: NO_ID,
    LeftLeg: NO_ID,
    RightLeg: NO_ID,
    HeadColor: BLACK,
    TorsoColor: BLACK,
    LeftArmColor: BLACK,
    RightArmColor: BLACK,
    LeftLegColor: BLACK,
    RightLegColor: BLACK,
    EmotesChanged: FIRED,
    EquippedEmotesChanged: FIRED,
    GetAccessories: accessories,
    SetAccessories: setAccessories,
    GetEmotes: (node) => values.copy(node.emotes ?? {}),
    SetEmotes: setEmotes,
    AddEmote: (node, name, id) => setEmotes(node, { ...node.emotes, [name]: [...(node.emotes?.[name] ?? []), id] }),
    RemoveEmote: (node, name) => {
      const emotes = { ...node.emotes };
      emotes[name] = undefined;
      setEmotes(node, emotes);
    },
    GetEquippedEmotes: (node) => values.copy(node.equippedEmotes ?? []),
    SetEquippedEmotes: (node, emotes) => {
      node.equippedEmotes = emotes.map((each, index) =>
        typeIs(each, "string") ? { Name: each, Slot: index + 1 } : (each as Slot),
      );
      tree.fire(node, "EquippedEmotesChanged", values.copy(node.equippedEmotes));
    },
  },
});
