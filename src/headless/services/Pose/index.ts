// https://create.roblox.com/docs/reference/engine/classes/Pose
import { define } from "../define";
import { childMethods } from "../KeyframeSequence/members";

const { list, add, remove } = childMethods("Pose");

define("Pose", { modelled: { GetSubPoses: list, AddSubPose: add, RemoveSubPose: remove } });
