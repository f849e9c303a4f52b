// https://create.roblox.com/docs/reference/engine/classes/TextService

import * as host from "../../luau/host";
import * as values from "../../luau/model/values";
import { define } from "../define";
import { FILTER_MEMBERS } from "../web/filter";

function measure(text: string, font: Font, size: number, room: number, isRich: boolean): Vector2 {
  const [width, height] = host.call("measureText", text, values.pack(font), size, room > 0 ? room : math.huge, isRich);
  return new Vector2(width, height);
}

define("TextService", {
  approximated: {
    ...FILTER_MEMBERS,
    GetTextSize: (_, text, size, font, frame) => measure(text, Font.fromEnum(font as Enum.Font), size, frame.X, false),
    GetTextBoundsAsync: (_, { object: given }) =>
      measure(given.Text, given.Font, given.Size, given.Width, given.RichText),
  },
});
