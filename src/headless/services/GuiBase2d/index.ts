// https://create.roblox.com/docs/reference/engine/classes/GuiBase2d
import { define, FIRED } from "../define";
import { aliasOf } from "../property-specs";
import { readLayout } from "./mirror";
import { vectorReading, WATCHING_MEMBERS } from "./readings";

define("GuiBase2d", {
  modelled: {
    SelectionChanged: FIRED,
    ...WATCHING_MEMBERS,
    AbsolutePosition: vectorReading("AbsolutePosition"),
    AbsoluteSize: vectorReading("AbsoluteSize"),
    AbsoluteRotation: { get: (node) => readLayout(node, "AbsoluteRotation")[0] },
    Localize: aliasOf("AutoLocalize"),
  },
});
