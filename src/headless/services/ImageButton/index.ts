// https://create.roblox.com/docs/reference/engine/classes/ImageButton
import { define } from "../define";
import { IMAGE_MEMBERS } from "../ImageLabel";

define("ImageButton", { approximated: IMAGE_MEMBERS });
