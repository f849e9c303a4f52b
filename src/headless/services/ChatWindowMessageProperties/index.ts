// https://create.roblox.com/docs/reference/engine/classes/ChatWindowMessageProperties
import * as store from "../../luau/model/store";
import { define } from "../define";

/** How a message looks until a script changes that. */
export const MESSAGE_STYLE = {
  FontFace: { initial: Font.fromEnum(Enum.Font.BuilderSansMedium) },
  TextColor3: { initial: new Color3(1, 1, 1) },
  TextSize: { initial: 18 },
};

define("ChatWindowMessageProperties", {
  approximated: {
    ...MESSAGE_STYLE,
    PrefixTextProperties: { initial: store.NONE },
    TextStrokeColor3: { initial: new Color3() },
    TextStrokeTransparency: { initial: 0.5 },
  },
});
