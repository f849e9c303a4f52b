// https://create.roblox.com/docs/reference/engine/classes/Accoutrement
import { define } from "../define";
import { frameView } from "../frame-views";

define("Accoutrement", {
  modelled: {
    AttachmentPos: frameView("AttachmentPoint", "position"),
    AttachmentForward: frameView("AttachmentPoint", "forward"),
    AttachmentRight: frameView("AttachmentPoint", "right"),
    AttachmentUp: frameView("AttachmentPoint", "up"),
  },
});
