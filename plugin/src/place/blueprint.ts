import { type Changes, writeSlot } from "../history/changes";
import { pace } from "../pace";
import { about, eachOf, fail } from "../portable/failure";
import { isArray, isNull, sortedKeys } from "../portable/json";
import { isEdit } from "../settings";
import { createInstance, findProperty } from "./api";
import { checkRequestedValues, Planner } from "./assignments";
import { Namer } from "./ids";
import { nearestHint } from "./nearest";
import {
  type AnyScript,
  compile,
  draftsIn,
  isScript,
  LONGEST_ASSIGNED_SOURCE,
  sourceOf,
  withLineFeeds,
  withoutBom,
} from "./source";
import { checkName } from "./values";

/** What to make of a new or cloned instance. */
export interface Blueprint {
  className?: string;
  name?: string;
  properties?: Record<string, unknown>;
  attributes?: Record<string, unknown>;
  tags?: string[];
  children?: Blueprint[];
  ref?: string;
}

const FIELDS = ["className", "name", "properties", "attributes", "tags", "children", "ref"];

/** Gives a new script its text. Long text needs the script in the place: call what it returns once it is. */
export function giveSource(container: AnyScript, source: string): ((changes: Changes) => void) | undefined {
  if (source.size() > LONGEST_ASSIGNED_SOURCE)
    return (changes) => changes.setSource(container, container.Source, source);
  container.Source = withLineFeeds(source);
  return undefined;
}

/** Builds instances outside the place, where a mistake costs nothing. */
export class Builder {
  readonly refs = new Map<string, Instance>();
  /** References, which may point to what a later step makes. */
  private readonly links: { instance: Instance; name: string; path: unknown }[] = [];
  private readonly sources = new Map<AnyScript, (changes: Changes) => void>();

  /** `notePath` is told of each path that will be needed, while the place is still as it was. */
  constructor(private readonly notePath: (path: string) => void) {}

  create(blueprint: Blueprint): Instance {
    if (!typeIs(blueprint.className, "string"))
      return fail("invalid_argument", "className is missing.", "Name the class.");
    return this.dress(createInstance(blueprint.className), blueprint);
  }

  dress(instance: Instance, { name, properties = {}, attributes, tags, children = [], ref }: Blueprint): Instance {
    checkRequestedValues({ properties, attributes, addTags: tags });
    if (name !== undefined) instance.Name = checkName(name);
    if (ref !== undefined) this.remember(tostring(ref), instance);
    const plain = this.withoutLaterWork(instance, properties);
    const planner = new Planner({ properties: plain, attributes, addTags: tags }, () => instance, new Namer());
    for (const each of planner.plan(instance)) about(each.name, () => writeSlot(each, each.value));
    if (!isArray(children)) fail("invalid_argument", "children must be a list.", "Write it as [{…}].");
    eachOf("children", children as Blueprint[], (child) => {
      this.create(checked(child)).Parent = instance;
    });
    pace();
    return instance;
  }

  /** Gives the scripts of a fresh clone the text that the editor shows for their originals. */
  copyDrafts(original: Instance, copy: Instance): void {
    const twinOf = (instance: Instance): Instance | undefined => {
      if (instance === original) return copy;
      const parent = instance.Parent as Instance;
      const cloned = parent.GetChildren().filter((child) => child.Archivable);
      return twinOf(parent)?.GetChildren()[cloned.indexOf(instance)];
    };
    for (const container of draftsIn(original)) {
      const twin = twinOf(container);
      if (twin && isScript(twin)) this.setSource(twin, sourceOf(container));
    }
  }

  private setSource(container: AnyScript, source: string): void {
    const finishSource = giveSource(container, source);
    if (finishSource) this.sources.set(container, finishSource);
    else this.sources.delete(container);
  }

  remember(ref: string, instance: Instance): void {
    if (this.refs.has(ref) && this.refs.get(ref) !== instance) {
      fail("invalid_argument", `The ref "${ref}" is used twice.`, "Give each its own.");
    }
    this.refs.set(ref, instance);
  }

  private withoutLaterWork(instance: Instance, properties: Record<string, unknown>): Record<string, unknown> {
    const plain = table.clone(properties);
    for (const [name, json] of pairs(properties)) {
      if (name === "Source" && isScript(instance) && typeIs(json, "string")) {
        const source = withoutBom(json);
        if (isEdit) compile(source, instance.Name);
        this.setSource(instance, source);
      } else if (name !== "Parent" && findProperty(instance, name)?.kind === "Instance" && !isNull(json)) {
        if (typeIs(json, "string")) this.notePath(json);
        this.links.push({ instance, name, path: json });
      } else continue;
      delete plain[name];
    }
    return plain;
  }

  /** What had to wait until everything exists and is in place. */
  finish(changes: Changes, locate: (path: string) => Instance): void {
    const namer = new Namer();
    for (const { instance, name, path } of this.links) {
      about(instance.Name, () => {
        const planner = new Planner({ properties: { [name]: path } }, locate, namer);
        for (const each of planner.plan(instance)) about(name, () => changes.set(each, each.value));
      });
    }
    for (const [, finishSource] of this.sources) finishSource(changes);
  }
}

/** The hub checks a step's own fields. A schema that described nested ones would need `$ref`. */
function checked(child: Blueprint): Blueprint {
  if (!typeIs(child, "table")) return fail("invalid_argument", "It must be an object.", "Write it as {className, …}.");
  const stray = sortedKeys(child).find((field) => !FIELDS.includes(field));
  if (stray !== undefined) fail("invalid_argument", `Unknown field "${stray}".`, nearestHint(stray, FIELDS));
  return child;
}
