import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Library, LibraryMember, LibraryTable } from "../../../src/reflection/libraries.ts";
import { type ReferenceMember, type ReferencePage, readPages, type Sources, sortedByKey } from "./sources.ts";

const ownName = ({ name }: ReferenceMember): string => name.replace(/^.*[.:]/, "");

/** The first member that a deprecation message links to, which is nearly always the one to use. */
function replacementOf({ deprecation_message: message, name }: ReferenceMember): string | undefined {
  const [, linked] = /`(?:Class|Library|Datatype|Global\.\w+)\.(\w+(?:[.:]\w+)?)/.exec(message ?? "") ?? [];
  return linked === name || linked === name.split(/[.:]/)[0] ? undefined : linked;
}

function table(values: ReferenceMember[], functions: ReferenceMember[], made?: string): Record<string, LibraryMember> {
  const members: Record<string, LibraryMember> = {};
  const shared = (member: ReferenceMember) =>
    member.tags?.includes("Deprecated") && { deprecated: true as const, replacement: replacementOf(member) };
  for (const member of values) members[ownName(member)] = { type: member.type, ...shared(member) };
  for (const member of functions) {
    const returns = member.returns?.map(({ type }) => type).join(", ");
    const type = member.returns ? (returns === "()" ? "" : (returns ?? "")) : (made ?? "");
    const parameters = (member.parameters ?? []).map(({ name, type, default: given }) => {
      return `${name}: ${type}${given === null || given === undefined || given === "" ? "" : ` = ${given}`}`;
    });
    const earlier = members[ownName(member)] ?? { type, overloads: [], ...shared(member) };
    earlier.overloads?.push(parameters.join(", "));
    members[ownName(member)] = earlier;
  }
  return members;
}

function datatype(page: ReferencePage): Library {
  const statics = table(page.constants ?? [], [...(page.constructors ?? []), ...(page.functions ?? [])], page.name);
  // One page shows its constructor only in an example.
  if (!page.constructors?.length && page.description.includes(`= ${page.name}.new()`))
    statics.new = { type: page.name, overloads: [""] };
  const properties = (page.properties ?? []).filter((each) => !Object.hasOwn(statics, ownName(each)));
  const operators = page.math_operations?.map(({ type_a, operation, type_b, return_type }) => {
    return `${type_a} ${operation} ${type_b}: ${return_type}`;
  });
  return { kind: "datatype", statics, members: table(properties, page.methods ?? []), operators };
}

function library(pages: ReferencePage[]): Library {
  const [values, functions] = [
    pages.flatMap((page) => page.properties ?? []),
    pages.flatMap((page) => page.functions ?? []),
  ];
  return { kind: "library", statics: table(values, functions), members: {} };
}

/** Renamed enum items keep their old names. The reference leaves those out, and roblox-ts's types have them. */
function renamedEnumItems(): [string, string][] {
  const types = readFileSync(
    join(import.meta.dir, "../../../node_modules/@rbxts/types/include/generated/enums.d.ts"),
    "utf8",
  );
  return types.split("export namespace ").flatMap((block) =>
    [...block.matchAll(/export const (\w+): (\w+);/g)].flatMap(([, old, item]): [string, string][] => {
      const owner = `Enum.${/^\w+/.exec(block)}`;
      return old === item ? [] : [[`${owner}.${old}`, `${owner}.${item}`]];
    }),
  );
}

export function libraries({ classPages }: Sources): LibraryTable {
  const byName = (a: ReferencePage, b: ReferencePage): number => (a.name < b.name ? -1 : 1);
  const members = [...classPages.values()].flatMap((page) =>
    [page.properties, page.methods, page.events, page.callbacks].flatMap((each) => each ?? []),
  );
  return {
    libraries: sortedByKey([
      ["globals", library(readPages("globals").sort(byName))],
      ...readPages("libraries").map((page): [string, Library] => [page.name, library([page])]),
      ...readPages("datatypes").map((page): [string, Library] => [page.name, datatype(page)]),
    ]),
    replacements: sortedByKey([
      ...renamedEnumItems(),
      ...members.flatMap((member): [string, string][] => {
        const replacement = member.tags?.includes("Deprecated") && replacementOf(member);
        return replacement ? [[member.name.replace(":", "."), replacement]] : [];
      }),
    ]),
  };
}
