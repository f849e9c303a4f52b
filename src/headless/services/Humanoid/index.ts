// https://create.roblox.com/docs/reference/engine/classes/Humanoid
import * as kinds from "../../luau/datatypes/kinds";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import session from "../../luau/session";
import { define, FIRED } from "../define";
import { APPEARANCE, APPEARANCE_APPROXIMATED } from "./appearance";

declare global {
  interface NodeState {
    isDead?: boolean;
  }
}

function setHealth(humanoid: Node<Humanoid>, health: number): void {
  store.set(humanoid, "Health_XML", math.clamp(kinds.float(health), 0, math.max(store.get(humanoid, "MaxHealth"), 0)));
}

const healthOf = (humanoid: Node<Humanoid>): number => store.get(humanoid, "Health_XML");

define("Humanoid", {
  approximated: APPEARANCE_APPROXIMATED,
  modelled: {
    ...APPEARANCE,
    Health: { from: ["Health_XML"], get: healthOf, set: setHealth },
    Health_XML: {
      changed: (humanoid, health) => {
        tree.fire(humanoid, "HealthChanged", health);
        if (health > 0 || !humanoid.inGame || session.role === "edit" || humanoid.isDead) return;
        humanoid.isDead = true;
        tree.fire(humanoid, "Died");
      },
    },
    MaxHealth: { changed: (humanoid) => setHealth(humanoid, healthOf(humanoid)) },
    RootPart: {
      get: ({ parent }) => parent && (tree.child(parent, "HumanoidRootPart")?.object as BasePart | undefined),
    },
    Jump: { initial: false },
    Sit: { initial: false },
    PlatformStand: { initial: false },
    CameraOffset: { initial: Vector3.zero },
    Died: FIRED,
    HealthChanged: FIRED,
    TakeDamage: (humanoid, amount) => {
      if (!humanoid.parent || !tree.childOfClass(humanoid.parent, "ForceField"))
        setHealth(humanoid, healthOf(humanoid) - amount);
    },
  },
});
