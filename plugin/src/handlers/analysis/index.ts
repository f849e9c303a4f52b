import type { Handlers } from "../../call";
import { outlinePlace } from "./outline";
import { compileTexts } from "./texts";

export const handlers: Handlers<"analysis"> = {
  outline_place: outlinePlace,
  compile_texts: compileTexts,
};
