// https://create.roblox.com/docs/reference/engine/classes/ViewportFrame
import * as store from "../../luau/model/store";
import { define } from "../define";

define("ViewportFrame", {
  modelled: { CurrentCamera: { initial: store.NONE } },
  // It is saved with its camera's view, in place of the camera.
  beforeSave: (frame) => {
    const camera = store.get(frame, "CurrentCamera");
    if (!camera || !frame.edits) return;
    frame.edits.CameraCFrame = camera.CFrame;
    frame.edits.CameraFieldOfView = math.rad(camera.FieldOfView);
  },
});
