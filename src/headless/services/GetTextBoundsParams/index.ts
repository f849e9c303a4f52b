// https://create.roblox.com/docs/reference/engine/classes/GetTextBoundsParams
import { define } from "../define";

define("GetTextBoundsParams", {
  modelled: {
    Text: { initial: "" },
    Font: { initial: Font.fromEnum(Enum.Font.SourceSans) },
    Size: { initial: 20 },
    Width: { initial: 0 },
    RichText: { initial: false },
  },
});
