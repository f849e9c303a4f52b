export interface Member {
  readonly name: string;
  readonly kind: "property" | "method" | "event" | "callback";
}

export function get(name: string): NodeClass;
/** The API table's entry. Hidden members are included. */
export function member(owner: NodeClass, name: string): Member | undefined;
/** Services use `define` from services/define.ts, which is typed. */
export function define(
  className: string,
  members: object,
  approximated: object,
  beforeSave?: (node: never) => void,
): void;
