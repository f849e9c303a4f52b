// https://create.roblox.com/docs/reference/engine/classes/TextSource
import { define } from "../define";
import { findPlayer } from "../Players/joining";

define("TextSource", {
  modelled: {
    CanSend: { initial: true },
    UserId: { get: (source) => findPlayer((player) => player.name === source.name)?.object.UserId ?? 0 },
  },
});
