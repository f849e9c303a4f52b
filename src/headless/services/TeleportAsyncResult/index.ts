// https://create.roblox.com/docs/reference/engine/classes/TeleportAsyncResult
import { define } from "../define";

define("TeleportAsyncResult", {
  modelled: { PrivateServerId: { initial: "" }, ReservedServerAccessCode: { initial: "" } },
});
