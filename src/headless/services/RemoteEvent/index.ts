// https://create.roblox.com/docs/reference/engine/classes/RemoteEvent
import { define } from "../define";
import { REMOTE_EVENT_MEMBERS } from "./delivery";

define("RemoteEvent", { modelled: REMOTE_EVENT_MEMBERS });
