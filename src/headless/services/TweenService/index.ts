// https://create.roblox.com/docs/reference/engine/classes/TweenService
import * as store from "../../luau/model/store";
import { define } from "../define";
import { ease } from "./easing";

define("TweenService", {
  modelled: {
    GetValue: (_, alpha, style, direction) => ease(alpha, style, direction),
    Create: (_, target, info, goals) => {
      for (const [name, goal] of pairs(goals)) {
        if (typeOf(target.object[name as "Name"]) !== typeOf(goal)) {
          error(`TweenService:Create property named '${name}' cannot be tweened due to type mismatch`, 0);
        }
      }
      const tween = store.create("Tween", undefined, { Instance: target.object, TweenInfo: info });
      tween.goals = table.clone(goals);
      return tween.object;
    },
  },
});
