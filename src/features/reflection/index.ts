import { Failure } from "../../contract/errors.ts";
import { nearestHint } from "../../contract/nearest.ts";
import type { OutputOf } from "../../contract/operation.ts";
import type { getApi } from "../../contract/reflection.ts";
import { type ApiMember, ancestry, classNames, findClass, membersOf } from "../../reflection/api.ts";
import { enumItems, enumNames } from "../../reflection/enums.ts";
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
  };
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
    const found = describeClass(name, wanted) ?? describeEnum(bare, wanted);
    if (found) return found;
    const names = bare === name ? [...classNames(), ...enumNames()] : enumNames();
    throw new Failure("not_found", `"${name}" is not a class or an enum.`, nearestHint(bare, new Set(names)));
  },
};
