import type { Node } from "../place.ts";

/** The first few, and how many more there are. */
export function few(items: string[], most: number): string {
  return items.slice(0, most).join(", ") + (items.length > most ? `, +${items.length - most}` : "");
}

/** Each text once, with how often it occurs, the commonest first. */
export function tallied(texts: string[]): string[] {
  const groups = [...Map.groupBy(texts, (text) => text)].sort(([, a], [, b]) => b.length - a.length);
  return groups.map(([text, { length }]) => (length > 1 ? `${text} ×${length}` : text));
}

export function scriptNames(uses: { script: { node: Node } }[], most: number): string {
  return few([...new Set(uses.map(({ script }) => script.node.name))], most);
}
