// https://create.roblox.com/docs/reference/engine/classes/Decal
import { define } from "../define";
import { aliasOf, view } from "../property-specs";

define("Decal", {
  modelled: {
    LocalTransparencyModifier: { initial: 0 },
    ColorMapContent: aliasOf("TextureContent"),
    ColorMap: view(
      "TextureContent",
      (content: Content) => content.Uri ?? "",
      (uri) => Content.fromUri(uri),
    ),
  },
});
