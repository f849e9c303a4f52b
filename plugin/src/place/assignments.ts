import { backingOf, readSlot, type Slot, sameValue } from "../history/changes";
import { about, fail } from "../portable/failure";
import { isArray, isNull, type Json, sameJson, sortedKeys } from "../portable/json";
import { toTaggedJson } from "../portable/to-json";
import { type Property, propertiesOf, propertyNamed } from "./api";
import type { Namer } from "./ids";
import { Tags } from "./tags";
import { attributeFromJson, checkAttributeName, checkName, propertyFromJson, propertyToJson } from "./values";

export interface RequestedValues {
  properties?: Record<string, unknown>;
  attributes?: Record<string, unknown>;
  addTags?: string[];
  removeTags?: string[];
}

/** One value to set, converted and checked. */
export interface Assignment extends Slot {
  property?: Property;
  old: unknown;
  value: unknown;
}

/** JSON objects have no order. These go first, since they overwrite part of what a later one says. */
const SET_FIRST = new Set(["Shape", "CFrame", "BrickColor", "Font", "MaxHealth", "Part0", "Part1"]);
const OWN_TOOLS: Record<string, string | undefined> = {
  Parent: "Use a move step of edit_instances.",
  Source: "Use edit_scripts, which compiles the text and respects the editor.",
};

export function assignmentJson({ kind, property }: Assignment, value: unknown, namer: Namer): Json {
  if (property) return propertyToJson(property, value, namer);
  return kind === "attribute" ? toTaggedJson(value) : (value as boolean);
}

/** Turns what a caller asks for into assignments, for any number of instances. It changes nothing. */
export class Planner {
  private readonly propertyNames: string[];
  private readonly attributeNames: string[];
  private readonly converted = new Map<Property, { value: unknown }>();

  constructor(
    private readonly requested: RequestedValues,
    private readonly locate: (path: string) => Instance,
    private readonly namer: Namer,
  ) {
    const names = sortedKeys(requested.properties ?? {});
    this.propertyNames = [
      ...names.filter((name) => SET_FIRST.has(name)),
      ...names.filter((name) => !SET_FIRST.has(name)),
    ];
    this.attributeNames = sortedKeys(requested.attributes ?? {});
  }

  /** Leaves out what is so already: writing back a rounded Orientation or a BrickColor would change the part. */
  plan(instance: Instance): Assignment[] {
    const { properties = {}, attributes = {}, addTags = [], removeTags = [] } = this.requested;
    const assignments: Assignment[] = [];
    const offer = (assignment: Assignment): void => {
      if (!sameValue(assignment.old, assignment.value)) assignments.push(assignment);
    };
    const overwritten = new Set<string>();
    for (const name of this.propertyNames) {
      const property = propertyNamed(instance, name);
      const forced = overwritten.has(backingOf(name));
      const assignment = about(name, () => this.forProperty(instance, property, properties[name], forced));
      if (!assignment) continue;
      assignments.push(assignment);
      if (SET_FIRST.has(name) && !this.isWriteBack(instance)) overwritten.add(backingOf(name));
    }
    for (const name of this.attributeNames) {
      const old = instance.GetAttribute(name);
      const value = about(`attribute ${name}`, () => attributeFromJson(attributes[name], old));
      if (!sameValue(old, value)) checkAttributeName(name);
      offer({ instance, kind: "attribute", name, old, value });
    }
    for (const name of addTags) offer({ instance, kind: "tag", name, old: Tags.HasTag(instance, name), value: true });
    for (const name of removeTags)
      offer({ instance, kind: "tag", name, old: Tags.HasTag(instance, name), value: false });
    return assignments;
  }

  /** In a whole read that comes back with a new CFrame, the old Position beside it is no request to stay. */
  private isWriteBack(instance: Instance): boolean {
    let listed = 0;
    for (const [, property] of propertiesOf(instance)) listed += property.listed ? 1 : 0;
    return this.propertyNames.size() > listed / 2;
  }

  /** `forced` is for a value that may be so now, but will not be once an earlier one is set. */
  private forProperty(instance: Instance, property: Property, json: unknown, forced: boolean): Assignment | undefined {
    const slot: Slot = { instance, kind: "property", name: property.name };
    const old = readSlot(slot);
    // Some values, such as a reference to something outside the place, can be read and not rebuilt.
    const asRead = propertyToJson(property, old, this.namer);
    if (!forced && (sameJson(asRead, json) || (isNull(asRead) && isNull(json)))) return undefined;
    const ownTool = OWN_TOOLS[property.name];
    if (ownTool !== undefined) fail("invalid_argument", "It cannot be set as a property.", ownTool);
    if (!property.writable) fail("invalid_argument", "It is read-only.", "Leave it out.");
    let converted = this.converted.get(property);
    if (!converted) {
      converted = { value: propertyFromJson(property, json, this.locate) };
      if (property.name === "Name") checkName(converted.value);
      this.converted.set(property, converted);
    }
    return forced || !sameValue(old, converted.value) ? { ...slot, property, old, value: converted.value } : undefined;
  }
}

export function checkRequestedValues({ properties, attributes, addTags }: RequestedValues): void {
  for (const fields of [properties ?? {}, attributes ?? {}]) {
    if (typeIs(fields, "table") && (fields as unknown as Json[]).size() === 0) continue;
    fail("invalid_argument", "properties and attributes must be objects.", 'Write them as {"Name": value}.');
  }
  if (addTags === undefined || (isArray(addTags) && addTags.every((tag) => typeIs(tag, "string")))) return;
  fail("invalid_argument", "tags must be a list of strings.", 'Write it as ["Tag"].');
}
