import type { Call, Input, Output } from "../../call";
import { sameValue } from "../../history/changes";
import { checkClassName, checkPropertyName, type Property, propertiesOf, readProperty } from "../../place/api";
import { foldCase } from "../../place/case";
import { Namer, type Placed } from "../../place/ids";
import { Listing, Search } from "../../place/paging";
import { Resolver, resolve, resolveRoot } from "../../place/resolver";
import { Tags } from "../../place/tags";
import { attributeFromJson, propertyFromJson } from "../../place/values";
import { scanDeadline } from "../../place/walk";
import { about, fail } from "../../portable/failure";
import { sortedKeys } from "../../portable/json";
import { contains } from "../../portable/text";

type Test = (instance: Instance) => boolean;

/** Leaves room under the MCP cap, so that a page is never cut and its cursor skips nothing. */
const PAGE_BYTES = 22_000;

/** Classes give one name different types, as with Size. A value that fits none of those met is the caller's mistake. */
class PropertyFilter {
  private readonly wanted = new Map<string, { value: unknown } | false>();
  private refusal: unknown;
  private fitted = false;

  constructor(
    private readonly name: string,
    private readonly json: unknown,
  ) {
    checkPropertyName(name);
  }

  passes(instance: Instance): boolean {
    const property = propertiesOf(instance).get(this.name);
    const wanted = property && this.valueFor(property);
    if (!wanted) return false;
    const [ok, value] = pcall(() => readProperty(instance, this.name));
    return ok && sameValue(value, wanted.value);
  }

  private valueFor(property: Property): { value: unknown } | false {
    const key = property.kind + property.detail;
    let wanted = this.wanted.get(key);
    if (wanted === undefined) {
      const [ok, value] = pcall(() => about(this.name, () => propertyFromJson(property, this.json, resolve)));
      wanted = ok && { value };
      this.wanted.set(key, wanted);
      if (ok) this.fitted = true;
      else this.refusal = value;
    }
    return wanted;
  }

  checkFitted(): void {
    if (!this.fitted && this.refusal !== undefined) throw this.refusal;
  }
}

function attributeTest(name: string, json: unknown): Test {
  return (instance) => {
    const current = instance.GetAttribute(name);
    const [ok, wanted] = pcall(() => attributeFromJson(json, current));
    return ok && sameValue(current, wanted);
  };
}

export function findInstances(input: Input<"find_instances">, call: Call): Output<"find_instances"> {
  const { className, tag, attribute, attributes = {}, properties = {}, limit } = input;
  const name = input.name === undefined ? undefined : foldCase(input.name);
  const filters = sortedKeys(properties).map((each) => new PropertyFilter(each, properties[each]));
  const tests: Test[] = [];
  if (className !== undefined) checkClassName(className);
  if (className !== undefined) tests.push((instance) => instance.IsA(className as keyof Instances));
  if (name !== undefined) tests.push((instance) => contains(foldCase(instance.Name), name));
  if (tag !== undefined) tests.push((instance) => Tags.HasTag(instance, tag));
  if (attribute !== undefined) tests.push((instance) => instance.GetAttribute(attribute) !== undefined);
  for (const each of sortedKeys(attributes)) tests.push(attributeTest(each, attributes[each]));
  for (const filter of filters) tests.push((instance) => filter.passes(instance));

  const root = resolveRoot(input.root);
  const query = { ...input, limit: 0, cursor: "", target: "" };
  const [search, start] = Listing.resume(new Search(query), input.cursor);
  if (input.cursor !== undefined) search.noteInterruption();
  const namer = new Namer();
  const deadline = scanDeadline(call.secondsLeft());
  const instances: Placed[] = [];
  let bytes = 0;
  const isFull = (): boolean => instances.size() >= limit || bytes > PAGE_BYTES;
  const isMatch = (each: Instance): boolean => {
    for (const test of tests) if (!test(each)) return false;
    return each !== root;
  };
  const rest = search.scan(root, start, deadline, isMatch, (instance) => {
    if (isFull()) return false;
    const placed = namer.placed(instance);
    bytes += placed.path.size() * 1.1 + placed.className.size() + 50;
    instances.push(placed);
    return true;
  });
  if (rest !== undefined) {
    const note = isFull() ? undefined : "Time ran out before the end. Go on with the cursor.";
    return { instances, cursor: search.cursorAt(rest), note };
  }
  for (const filter of filters) filter.checkFitted();
  return { instances };
}

const SELECTION_SHOWN = 200;

export function selectInstances({ paths }: Input<"select_instances">): Output<"select_instances"> {
  const Selection = game.GetService("Selection");
  const [resolver, namer] = [new Resolver(), new Namer()];
  const wanted = paths?.map((path) => resolver.resolve(path));
  if (wanted) Selection.Set(wanted);
  const selected = Selection.Get();
  const taken = new Set(selected);
  const missing = wanted?.find((instance) => !taken.has(instance));
  if (missing)
    fail("failed", `Studio did not select ${namer.path(missing)}.`, "Select an instance that the Explorer shows.");
  const shown = selected.filter((_, index) => index < SELECTION_SHOWN);
  return { count: selected.size(), selection: shown.map((instance) => namer.placed(instance)) };
}
