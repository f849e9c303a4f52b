import { ancestry, findClass, findMember, propertiesOf } from "../../reflection/api.ts";
import { BRICK_COLORS } from "../../reflection/brick-colors.ts";
import { enumItems, enumNames, fontOfEnum } from "../../reflection/enums.ts";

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
  enumItems: (name: string) => enumItems(name)?.entries().toArray(),
  enumNames,
  fontOfEnum,
  brickColors: () => BRICK_COLORS,
} satisfies Partial<HostCalls>;
