// https://create.roblox.com/docs/reference/engine/classes/BasePart
import { define } from "../define";
import { frameView } from "../frame-views";
import { aliasOf } from "../property-specs";

const SMALLEST = Vector3.one.mul(0.001);
const LARGEST = Vector3.one.mul(2048);

define("BasePart", {
  modelled: {
    Size: { adjust: (_, size) => size.Max(SMALLEST).Min(LARGEST) },
    Color: { adjust: (_, color) => Color3.fromHex(color.ToHex()) },
    Position: frameView("CFrame", "position"),
    Orientation: frameView("CFrame", "orientation"),
    Rotation: frameView("CFrame", "rotation"),
    AssemblyLinearVelocity: aliasOf("Velocity"),
    AssemblyAngularVelocity: aliasOf("RotVelocity"),
    LocalTransparencyModifier: { initial: 0 },
  },
});
