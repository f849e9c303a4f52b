import type { Input, Output } from "../../call";
import { foldCase } from "../../place/case";
import { Namer, namesOf, pathOf } from "../../place/ids";
import { Listing, Search } from "../../place/paging";
import { resolve, resolveRoot } from "../../place/resolver";
import { asScript, isScript, revisionOf, sourceOf } from "../../place/source";
import { fail } from "../../portable/failure";
import { contains, isUtf8 } from "../../portable/text";

/** Small enough to encode within a frame. */
const PAGE_BYTES = 120_000;
const PAGE_SECONDS = 3;

export function readSource({ path }: Input<"read_source">): Output<"read_source"> {
  const container = asScript(resolve(path));
  const source = sourceOf(container);
  const note = isUtf8(source)
    ? undefined
    : "Bytes that are not UTF-8 are shown as \\xNN. oldText edits elsewhere keep them.";
  return { ...new Namer().placed(container), names: namesOf(container), revision: revisionOf(source), source, note };
}

export function listSources(input: Input<"list_sources">): Output<"list_sources"> {
  const { root, containing } = input;
  const [search, start] = Listing.resume(new Search({ root, query: input.query }), input.cursor);
  if (input.isLaterCall) search.noteInterruption();
  const namer = new Namer();
  const scripts: Output<"list_sources">["scripts"] = [];
  let bytes = 0;
  const isMatch = (each: Instance): boolean =>
    isScript(each) && (containing === undefined || contains(foldCase(sourceOf(each)), containing));
  const rest = search.scan(resolveRoot(root), start, os.clock() + PAGE_SECONDS, isMatch, (instance, position) => {
    if (bytes > PAGE_BYTES) return false;
    const source = sourceOf(asScript(instance));
    scripts.push({ path: namer.path(instance), names: namesOf(instance), source, cursor: search.cursorAt(position) });
    bytes += source.size() + 200;
    return true;
  });
  return { scripts, cursor: rest === undefined ? undefined : search.cursorAt(rest) };
}

export function openScript({ path, line }: Input<"open_script">): Output<"open_script"> {
  const container = asScript(resolve(path));
  const lines = sourceOf(container).split("\n").size();
  if (line > lines) fail("invalid_argument", `${pathOf(container)} has only ${lines} lines.`, "Give a line inside it.");
  const place = { Line: line, Character: 1 };
  const options = { HighlightRange: { Start: place, End: place } };
  const [opened, problem] = game
    .GetService("ScriptEditorService")
    .OpenScriptDocumentAsync(container, options) as unknown as LuaTuple<[boolean, string?]>;
  if (!opened) fail("failed", `Studio did not open ${pathOf(container)}: ${problem}`, "Open it from the Explorer.");
  return { path: pathOf(container), line };
}
