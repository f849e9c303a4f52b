import FOLDED from "../generated/case-folding";
import { matches } from "../portable/text";

/** Text in a form that ignores case in every alphabet. Luau's own `lower` knows only ASCII. */
export function foldCase(text: string): string {
  const lower = text.lower();
  return matches(lower, "[\x80-\xff]") ? lower.gsub(utf8.charpattern, FOLDED)[0] : lower;
}
