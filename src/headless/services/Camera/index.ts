// https://create.roblox.com/docs/reference/engine/classes/Camera
import { define } from "../define";
import { aliasOf } from "../property-specs";

define("Camera", {
  modelled: {
    FieldOfView: { adjust: (_, degrees) => math.clamp(degrees, 1, 120) },
    CoordinateFrame: aliasOf("CFrame"),
  },
});
