// https://create.roblox.com/docs/reference/engine/classes/TextLabel
import * as host from "../../luau/host";
import * as store from "../../luau/model/store";
import { define } from "../define";
import { readLayout } from "../GuiBase2d/mirror";
import { vectorReading } from "../GuiBase2d/readings";
import { aliasOf, brickColorOf, view } from "../property-specs";

const pixelsOf = (size: Enum.FontSize): number => tonumber(size.Name.sub(5)) as number;

function fontSizeOf(pixels: number): Enum.FontSize {
  const sizes = Enum.FontSize.GetEnumItems().sort((a, b) => pixelsOf(a) < pixelsOf(b));
  return sizes.find((size) => pixelsOf(size) >= pixels) ?? Enum.FontSize.Size96;
}

/** What TextLabel, TextButton and TextBox have in common. */
export const TEXT_MEMBERS = {
  TextColor: brickColorOf("TextColor3"),
  TextWrap: aliasOf<boolean>("TextWrapped"),
  FontSize: view("TextSize", fontSizeOf, pixelsOf),
  ContentText: {
    from: ["Text" as const, "RichText" as const],
    get: (element: Node): string => {
      const text = store.get(element, "Text");
      return store.get(element, "RichText") ? host.call("withoutMarkup", text) : text;
    },
  },
};

/** Some of Roblox's fonts are measured with a similar one. */
export const TEXT_MEASURES = {
  TextBounds: vectorReading("TextBounds"),
  TextFits: { get: (element: Node): boolean => readLayout(element, "TextFits")[0] === 1 },
};

define("TextLabel", { modelled: TEXT_MEMBERS, approximated: TEXT_MEASURES });
