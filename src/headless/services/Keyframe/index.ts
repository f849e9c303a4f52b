// https://create.roblox.com/docs/reference/engine/classes/Keyframe
import { define } from "../define";
import { childMethods } from "../KeyframeSequence/members";

const [poses, markers] = [childMethods("PoseBase"), childMethods("KeyframeMarker")];

define("Keyframe", {
  modelled: {
    GetPoses: poses.list,
    AddPose: poses.add,
    RemovePose: poses.remove,
    GetMarkers: markers.list,
    AddMarker: markers.add,
    RemoveMarker: markers.remove,
  },
});
