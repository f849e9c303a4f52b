// https://create.roblox.com/docs/reference/engine/classes/TweenService
import * as objects from "../../luau/model/object";
import * as store from "../../luau/model/store";
import { define } from "../define";
import { BLENDS } from "./blending";
import { smoothDamp } from "./damping";
import { ease } from "./easing";

function checkGoal(target: Node, name: string, goal: unknown): void {
  if (objects.member(target, name)?.kind !== "property")
    error(`TweenService:Create no property named '${name}' for object '${target.name}'`, 0);
  const [own, given] = [typeOf(target.object[name as "Name"]), typeOf(goal)];
  const property = `TweenService:Create property named '${name}'`;
  if (!BLENDS[own]) error(`${property} on object '${target.name}' is not a data type that can be tweened`, 0);
  if (own !== given)
    error(
      `${property} cannot be tweened due to type mismatch (property is a '${own}', but given type is '${given}')`,
      0,
    );
}

define("TweenService", {
  modelled: {
    GetValue: (_, alpha, style, direction) => ease(alpha, style, direction),
    SmoothDamp: smoothDamp,
    Create: (_, target, info, goals) => {
      for (const [name, goal] of pairs(goals)) checkGoal(target, name, goal);
      const tween = store.create("Tween", undefined, { Instance: target.object, TweenInfo: info });
      tween.goals = table.clone(goals);
      return tween.object;
    },
  },
});
