// https://create.roblox.com/docs/reference/engine/classes/KeyframeSequence
import { define } from "../define";
import { childMethods } from "./members";

const { list, add, remove } = childMethods("Keyframe");

define("KeyframeSequence", { modelled: { GetKeyframes: list, AddKeyframe: add, RemoveKeyframe: remove } });
