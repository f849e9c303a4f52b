import { Failure } from "../../contract/errors.ts";
import { nearestHint } from "../../contract/nearest.ts";
import type { OutputOf } from "../../contract/operation.ts";
import type { getApi } from "../../contract/reflection.ts";
import { type ApiMember, ancestry, classNames, findClass, membersOf } from "../../reflection/api.ts";
import { enumItems, enumNames } from "../../reflection/enums.ts";
import { GLOBALS, LIBRARIES, type LibraryMember } from "../../reflection/libraries.ts";
import type { Handlers } from "../handler.ts";

type Description = OutputOf<typeof getApi>;

function signature(member: ApiMember): string | undefined {
  const notes: (string | false | undefined)[] = [member.deprecated && "deprecated"];
  let text: string;
  if (member.kind === "property") {
    if (member.read === "none" || (member.aliasOf && member.deprecated)) return undefined;
    text = `${member.name}: ${member.enumName ? `Enum.${member.enumName}` : (member.className ?? member.type)}`;
    notes.push(member.write === "none" ? "read-only" : member.write === "plugin" && "set by plugins only");
  } else {
    if (member.access === "none") return undefined;
    const parameters = member.parameters.map(({ name, type, default: given }) => {
      return `${name}: ${type}${given === undefined ? "" : ` = ${given}`}`;
    });
    text = `${member.name}(${parameters.join(", ")})${member.returns.length ? `: ${member.returns.join(", ")}` : ""}`;
    notes.push(member.yields && "yields", member.access === "plugin" && "plugins only");
  }
  return notes.some(Boolean) ? `${text} [${notes.filter(Boolean).join(", ")}]` : text;
}

function describeClass(name: string, wanted: (name: string) => boolean): Description | undefined {
  const facts = findClass(name);
  if (!facts) return undefined;
  const members = [...membersOf(name).values()].filter((member) => wanted(member.name));
  const listed = (kind: ApiMember["kind"]) => members.flatMap((each) => (each.kind === kind && signature(each)) || []);
  const inherited = Map.groupBy(
    members.filter((each) => each.owner !== name && signature(each)),
    ({ owner }) => owner,
  );
  return {
    name,
    kind: "class",
    superclasses: ancestry(name).slice(1),
    creatable: !facts.notCreatable && !facts.service,
    service: facts.service === true,
    properties: listed("property"),
    methods: listed("method"),
    events: listed("event"),
    callbacks: listed("callback"),
    inherited: Object.fromEntries([...inherited].map(([owner, own]) => [owner, own.map((each) => each.name)])),
    functions: name === "Instance" ? describeLibrary(name, wanted)?.functions : undefined,
  };
}

function describeLibrary(name: string, wanted: (name: string) => boolean): Description | undefined {
  const library = LIBRARIES.get(name);
  if (!library) return undefined;
  const listed = (members: Record<string, LibraryMember>, areFunctions: boolean): string[] | undefined => {
    const lines = Object.entries(members).flatMap(([member, { type, overloads, deprecated, replacement }]) => {
      if (!wanted(member) || areFunctions !== (overloads !== undefined)) return [];
      const ending = `${type && `: ${type}`}${deprecated ? ` [deprecated${replacement ? `, use ${replacement}` : ""}]` : ""}`;
      return overloads?.map((parameters) => `${member}(${parameters})${ending}`) ?? member + ending;
    });
    return lines.length > 0 ? lines : undefined;
  };
  const { kind, statics, members, operators = [] } = library;
  return {
    name,
    kind,
    functions: listed(statics, true),
    constants: listed(statics, false),
    properties: listed(members, false),
    methods: listed(members, true),
    operators: operators.length > 0 && wanted("") ? operators : undefined,
  };
}

/** One member, as in `task.wait`, `Humanoid:MoveTo` or `print`. */
function describeMember(name: string): Description | undefined {
  const [, owner = "globals", member] = /^(?:(\w+)[.:])?(\w+)$/.exec(name) ?? [];
  const wanted = (each: string): boolean => each === member;
  if (findClass(owner) && membersOf(owner).has(member)) return describeClass(owner, wanted);
  const library = LIBRARIES.get(owner);
  return library?.statics[member] || library?.members[member] ? describeLibrary(owner, wanted) : undefined;
}

function describeEnum(name: string, wanted: (name: string) => boolean): Description | undefined {
  const items = enumItems(name);
  return (
    items && {
      name: `Enum.${name}`,
      kind: "enum",
      items: Object.fromEntries([...items].filter(([item]) => wanted(item))),
    }
  );
}

export const handlers: Handlers<"reflection"> = {
  get_api: ({ name, filter = "" }) => {
    const wanted = (member: string): boolean => member.toLowerCase().includes(filter.toLowerCase());
    const bare = name.replace(/^Enum\./, "");
    const found =
      describeClass(name, wanted) ??
      describeEnum(bare, wanted) ??
      describeLibrary(name, wanted) ??
      describeMember(name);
    // Font is a datatype as well as an enum.
    if (found?.kind === "enum" && bare === name) return { ...describeLibrary(name, wanted), ...found };
    if (found) return found;
    const names =
      bare === name ? [...classNames(), ...enumNames(), ...LIBRARIES.keys(), ...Object.keys(GLOBALS)] : enumNames();
    throw new Failure(
      "not_found",
      `"${name}" is not a class, an enum, a datatype, a library or a global.`,
      nearestHint(bare, new Set(names)),
    );
  },
};
