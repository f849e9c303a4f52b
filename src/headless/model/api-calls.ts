/// <reference path="../services/ReflectionService/calls.d.ts" />

import {
  API_VERSION,
  ancestry,
  classNames,
  findClass,
  findMember,
  membersOf,
  propertiesOf,
} from "../../reflection/api.ts";
import { BRICK_COLORS } from "../../reflection/brick-colors.ts";
import { enumItems, enumNames, fontOfEnum } from "../../reflection/enums.ts";
import formerNames from "../../reflection/former-names.generated.json";

const FORMER_NAMES: Record<string, string[] | undefined> = formerNames;

/** The API table, as luau/model/classes.luau and the datatypes ask for it. */
export const reflectionFunctions = {
  class(name: string) {
    const aliases: Record<string, string[]> = {};
    for (const { name: old, migration, deprecated, notScriptable } of propertiesOf(name)) {
      if (!migration || deprecated || notScriptable) continue;
      for (const newer of migration.to) aliases[newer] = [...(aliases[newer] ?? []), old];
    }
    const facts = findClass(name);
    return { ...facts, name, known: facts !== undefined, ancestry: ancestry(name), aliases };
  },
  member(className: string, name: string) {
    const member = findMember(className, name);
    if (!member || member.kind === "property") return member;
    const parameters = member.parameters.map((parameter) => ({
      ...parameter,
      isClass: findClass(parameter.type.replace("?", "")) !== undefined,
    }));
    return { ...member, parameters };
  },
  enumItems: (name: string) =>
    enumItems(name)
      ?.entries()
      .map(([item, value]): [string, number, string[]] => [item, value, FORMER_NAMES[`${name}.${item}`] ?? []])
      .toArray(),
  studioVersion: () => API_VERSION,
  classFacts() {
    const all = classNames().flatMap((name) => findClass(name) ?? []);
    const children = Map.groupBy(all, ({ superclass }) => superclass);
    return all.map((each) => ({ ...each, subclasses: (children.get(each.name) ?? []).map(({ name }) => name) }));
  },
  memberFacts: (className: string, kind: string) =>
    findClass(className) &&
    [...membersOf(className).values()].filter((member) => member.kind === kind && !("notScriptable" in member)),
  enumNames,
  fontOfEnum,
  brickColors: () => BRICK_COLORS,
} satisfies Partial<HostCalls>;
