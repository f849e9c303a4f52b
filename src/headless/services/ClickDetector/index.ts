// https://create.roblox.com/docs/reference/engine/classes/ClickDetector
import { define, FIRED } from "../define";

define("ClickDetector", {
  modelled: { MouseClick: FIRED, RightMouseClick: FIRED, MouseHoverEnter: FIRED, MouseHoverLeave: FIRED },
});
