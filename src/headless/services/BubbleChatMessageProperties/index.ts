// https://create.roblox.com/docs/reference/engine/classes/BubbleChatMessageProperties

import { MESSAGE_STYLE } from "../ChatWindowMessageProperties";
import { define } from "../define";

define("BubbleChatMessageProperties", {
  approximated: {
    ...MESSAGE_STYLE,
    BackgroundColor3: { initial: new Color3(1, 1, 1) },
    BackgroundTransparency: { initial: 0.1 },
    TailVisible: { initial: true },
  },
});
