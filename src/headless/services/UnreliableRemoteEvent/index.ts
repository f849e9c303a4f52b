// https://create.roblox.com/docs/reference/engine/classes/UnreliableRemoteEvent
import { define } from "../define";
import { REMOTE_EVENT_MEMBERS } from "../RemoteEvent/delivery";

define("UnreliableRemoteEvent", { modelled: REMOTE_EVENT_MEMBERS });
