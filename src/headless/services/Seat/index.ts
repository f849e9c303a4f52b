// https://create.roblox.com/docs/reference/engine/classes/Seat
import { define } from "../define";
import { SITTING } from "./sitting";

define("Seat", { modelled: SITTING });
