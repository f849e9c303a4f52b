import { propertiesOf, readProperty } from "./api";
import { Namer } from "./ids";
import { draftsIn } from "./source";
import { forEachUnder } from "./walk";

const NAMES_SHOWN = 10;

function listed(names: string[]): string {
  const shown = names.filter((_, index) => index < NAMES_SHOWN).join(", ");
  return names.size() > NAMES_SHOWN ? `${shown} and ${names.size() - NAMES_SHOWN} more` : shown;
}

const referencesByClass = new Map<string, string[]>();

function referencesOf(instance: Instance): string[] {
  let names = referencesByClass.get(instance.ClassName);
  if (!names) {
    names = [];
    for (const [name, { kind, writable, listed }] of propertiesOf(instance)) {
      if (kind === "Instance" && writable && listed) names.push(name);
    }
    referencesByClass.set(instance.ClassName, names.sort());
  }
  return names;
}

/** Says what a file of these instances will lack. */
export function exportLosses(roots: Instance[]): string | undefined {
  const namer = new Namer();
  const saved = new Set<Instance>();
  const holders: Instance[] = [];
  const unsaved: string[] = [];
  for (const root of roots) {
    forEachUnder(root, (instance) => {
      if (instance !== root && !saved.has(instance.Parent as Instance)) return;
      if (!instance.Archivable) return void unsaved.push(namer.path(instance));
      saved.add(instance);
      if (!referencesOf(instance).isEmpty()) holders.push(instance);
    });
  }
  const emptied: string[] = [];
  for (const holder of holders) {
    for (const name of referencesOf(holder)) {
      const [ok, target] = pcall(readProperty, holder, name);
      if (ok && typeIs(target, "Instance") && !saved.has(target)) {
        emptied.push(`${name} of ${namer.path(holder)} (was ${namer.path(target)})`);
      }
    }
  }
  const drafts: string[] = [];
  for (const root of roots) for (const each of draftsIn(root)) drafts.push(namer.path(each));
  const notes = [
    unsaved.isEmpty()
      ? undefined
      : `These are not Archivable, and are left out with all under them: ${listed(unsaved)}.`,
    emptied.isEmpty() ? undefined : `These point outside the file, and are empty in it: ${listed(emptied)}.`,
    drafts.isEmpty() ? undefined : `Drafts that are not committed are left out, as in ${listed(drafts)}.`,
  ].filterUndefined();
  return notes.isEmpty() ? undefined : notes.join(" ");
}
