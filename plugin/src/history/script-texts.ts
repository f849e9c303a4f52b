import { pace } from "../pace";
import { type AnyScript, isScript, scriptsIn, sourceOf } from "../place/source";
import { gameChildrenOf } from "../place/walk";
import type { Change } from "./changes";

/** The place's scripts. Kept up to date by an event, so that running code need not search the place for them. */
let scripts: Set<AnyScript> | undefined;

function knownScripts(): Set<AnyScript> {
  if (scripts) return scripts;
  const found = new Set<AnyScript>();
  scripts = found;
  // Some of what Studio adds to `game` is closed to plugins.
  game.DescendantAdded.Connect((instance) => pcall(() => isScript(instance) && found.add(instance)));
  for (const root of gameChildrenOf(game)) for (const each of scriptsIn(root)) found.add(each);
  return found;
}

/** Studio's history leaves out script text, and any code can change some, so all of it is noted beforehand. */
export function noteScriptTexts(): Map<AnyScript, string> {
  const texts = new Map<AnyScript, string>();
  const all = knownScripts();
  for (const container of table.clone(all)) {
    const [isOpen, text] = pcall(() => container.IsDescendantOf(game) && sourceOf(container));
    if (isOpen && text !== false) texts.set(container, text);
    else all.delete(container);
    pace();
  }
  return texts;
}

/** The scripts that were edited, and the new ones, in which undo must notice a person's later typing. */
export function changedScriptTexts(noted: Map<AnyScript, string>, added: Set<Instance>): Change[] {
  const changes: Change[] = [];
  const note = (instance: AnyScript, before: string | undefined): void => {
    const after = sourceOf(instance);
    if (before !== after) changes.push({ instance, kind: "source", name: "Source", before: before ?? after, after });
  };
  for (const [container, before] of noted) note(container, before);
  for (const each of added) if (isScript(each) && !noted.has(each) && each.IsDescendantOf(game)) note(each, undefined);
  return changes;
}
