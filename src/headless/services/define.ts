import * as gaps from "../luau/gaps";
import * as classes from "../luau/model/classes";
import * as store from "../luau/model/store";

export interface Definition<Name extends ClassName> {
  /** These behave as Roblox documents them. */
  modelled?: ClassMembers[Name];
  /** These check their arguments, keep their state and fire their events. A test that uses one lists it. */
  approximated?: ClassMembers[Name];
  /** Brings up to date what Studio derives from other instances when it saves. */
  beforeSave?: (node: Node<ObjectOf<Name>>) => void;
}

/** Declares an event that the engine fires. A script that connects to any other makes its test inconclusive. */
export const FIRED = (): void => {};

type Implementation = Callback | PropertySpec<Instance, unknown>;

/** Gives a class its behaviour. Every member that is left out throws "needs Roblox Studio". */
export function define<Name extends ClassName>(className: Name, definition: Definition<Name>): void {
  const members = table.clone((definition.modelled ?? {}) as object) as Map<string, Implementation>;
  const approximated = (definition.approximated ?? {}) as object as Map<string, Implementation>;
  for (const [name, member] of approximated) members.set(name, reporting(className, name, member));
  classes.define(className, members, approximated, definition.beforeSave);
}

function reporting(className: ClassName, name: string, member: Implementation): Implementation {
  if (typeIs(member, "function")) {
    return gaps.reporting(() => {
      const isEvent = classes.member(classes.get(className), name)?.kind === "event";
      return `${className}${isEvent ? "." : ":"}${name}`;
    }, member);
  }
  const label = (): string => `${className}.${name}`;
  const stored = (node: Node): unknown => store.get(node, name as keyof PropertyTypes);
  if (member.get) {
    return { ...member, get: gaps.reporting(label, member.get), set: member.set && gaps.reporting(label, member.set) };
  }
  const assign = (node: Node, value: unknown): void =>
    store.set(node, name as "Value", (member.adjust ? member.adjust(node, value) : value) as never);
  return { ...member, get: gaps.reporting(label, stored), set: gaps.reporting(label, member.set ?? assign) };
}
