// https://create.roblox.com/docs/reference/engine/classes/GuiButton
import { define, FIRED } from "../define";

define("GuiButton", {
  modelled: {
    Activated: FIRED,
    SecondaryActivated: FIRED,
    MouseButton1Click: FIRED,
    MouseButton1Down: FIRED,
    MouseButton1Up: FIRED,
    MouseButton2Click: FIRED,
    MouseButton2Down: FIRED,
    MouseButton2Up: FIRED,
  },
});
