// The scripts that Roblox puts in every character. The engine does their work for as long as each is there and enabled.

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";

const REGENERATION_PER_SECOND = 0.01;
export const BUILT_IN = "-- The headless engine does the work of this script.";

/** The Animations under each of Animate's values, which games replace to restyle a character. */
const POSES = {
  idle: ["Animation1", "Animation2"],
  walk: ["WalkAnim"],
  run: ["RunAnim"],
  jump: ["JumpAnim"],
  fall: ["FallAnim"],
  climb: ["ClimbAnim"],
  sit: ["SitAnim"],
  swim: ["Swim"],
  swimidle: ["SwimIdle"],
  toolnone: ["ToolNoneAnim"],
  toolslash: ["ToolSlashAnim"],
  toollunge: ["ToolLungeAnim"],
  wave: ["WaveAnim"],
  point: ["PointAnim"],
  cheer: ["CheerAnim"],
  laugh: ["LaughAnim"],
  dance: ["Animation1", "Animation2", "Animation3"],
};

export const isRunning = (node: Node | undefined): boolean => node?.inGame === true && !store.get(node, "Disabled");

export function addAnimate(character: Node): void {
  if (tree.child(character, "Animate")) return;
  const animate = store.create("LocalScript", "Animate", { Source: BUILT_IN }, character);
  for (const [pose, names] of pairs(POSES)) {
    const holder = store.create("StringValue", pose, undefined, animate);
    for (const name of names) {
      const animation = store.create("Animation", name, undefined, holder);
      if (names.size() > 1) store.create("NumberValue", "Weight", { Value: 1 }, animation);
    }
  }
  store.create("BindableFunction", "PlayEmote", undefined, animate);
}

export function addHealth(character: Node, humanoid: Humanoid): void {
  if (tree.child(character, "Health")) return;
  const health = store.create("Script", "Health", { Source: BUILT_IN }, character);
  const isHurt = (): boolean => humanoid.Health > 0 && humanoid.Health < humanoid.MaxHealth;
  scheduler.spawn(scheduler.ENGINE, () => {
    while (humanoid.Health > 0) {
      humanoid.HealthChanged.Wait();
      while (isHurt() && isRunning(health)) {
        const seconds = task.wait(1);
        if (isHurt() && isRunning(health)) humanoid.Health += seconds * REGENERATION_PER_SECOND * humanoid.MaxHealth;
      }
    }
  });
}
