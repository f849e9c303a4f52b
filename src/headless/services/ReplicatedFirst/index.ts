// https://create.roblox.com/docs/reference/engine/classes/ReplicatedFirst
import { define } from "../define";
import { ONLY_SEEN } from "../only-seen";

define("ReplicatedFirst", { approximated: { RemoveDefaultLoadingScreen: ONLY_SEEN } });
