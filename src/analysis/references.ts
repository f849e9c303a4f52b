import type { Game } from "./game.ts";
import type { Node, Script } from "./place.ts";
import { CHILD_LOOKUPS, type Indexed, soleValue } from "./syntax/terms.ts";

export interface Reference {
  script: Script;
  line: number;
  use: string;
}

const TAG_USES = new Map([
  ["AddTag", "adds"],
  ["RemoveTag", "removes"],
  ["HasTag", "tests"],
  ["GetTagged", "lists"],
  ["GetInstanceAddedSignal", "watches"],
  ["GetInstanceRemovedSignal", "watches"],
]);
const ATTRIBUTE_USES = new Map([
  ["SetAttribute", "writes"],
  ["GetAttribute", "reads"],
  ["GetAttributeChangedSignal", "watches"],
]);

function* allTerms(game: Game): Generator<[Script, Indexed]> {
  for (const script of game.place.scripts) for (const term of script.source.syntax.terms) yield [script, term];
}

/** The instances that this very term names, as `.Door`, `:WaitForChild("Door")` and a string require do. */
export function nodesNamedBy(game: Game, script: Script, term: Indexed): Node[] {
  if (term.op === "call") {
    const text = game.isRequire(script, term) ? game.text(script, term.args[0]) : undefined;
    return text === undefined ? [] : (game.followString(script, text)?.nodes.slice(1) ?? []);
  }
  if (term.op !== "member" && term.op !== "method") return [];
  const value = game.value(script, term);
  if (value?.kind !== "instance" || !value.node) return [];
  const name = term.op === "member" ? term.name : game.text(script, term.args[0]);
  return name === value.node.name || (term.op === "method" && name === value.node.className) ? [value.node] : [];
}

function useOf(term: Indexed & { name: string }): string {
  return term.op === "method" ? "calls" : term.op === "member" && term.isWrite ? "writes" : "reads";
}

export function referencesToInstance(game: Game, node: Node): Reference[] {
  const found: Reference[] = game.requirements.flatMap(({ script, module, term }) =>
    module.node === node ? { script, line: term.line, use: "requires" } : [],
  );
  found.push(
    ...game.remoteUses.flatMap(({ script, line, role, ...use }) =>
      use.node === node ? { script, line, use: role } : [],
    ),
  );
  const maybe: Reference[] = [];
  for (const [script, term] of allTerms(game)) {
    const { line } = term;
    if (nodesNamedBy(game, script, term).includes(node)) found.push({ script, line, use: "finds" });
    if (term.op !== "member" && term.op !== "method") continue;
    const of = game.value(script, term.of);
    const isOwn = of?.kind === "instance" ? of.node === node : of?.kind === "table" && of.module?.node === node;
    if (isOwn) found.push({ script, line, use: useOf(term) });
    const name = term.op === "member" ? term.name : CHILD_LOOKUPS.has(term.name) && game.text(script, term.args[0]);
    const isLoose =
      term.op === "method"
        ? !of || (of.kind === "instance" && !of.node)
        : of?.kind === "instance" && !of.node && !game.value(script, term);
    if (name === node.name && isLoose) maybe.push({ script, line, use: "same name" });
  }
  return [...found, ...maybe];
}

export function referencesToMember(game: Game, node: Node, name: string): Reference[] {
  const result = node.script && game.value(node.script, node.script.source.syntax.result);
  const table = result?.kind === "table" ? result.table : undefined;
  const field = table?.fields.get(name);
  const found: Reference[] =
    field && result?.kind === "table" ? [{ script: result.script, line: field.line, use: "defines" }] : [];
  for (const [script, term] of allTerms(game)) {
    if ((term.op !== "member" && term.op !== "method") || term.name !== name) continue;
    const of = game.value(script, term.of);
    const isOwn =
      of?.kind === "table"
        ? (table && of.table === table) || of.module?.node === node
        : of?.kind === "instance" && of.node === node;
    // The objects of a class are values that we cannot follow.
    const mayBeOwn = !of && soleValue(field)?.op === "function";
    if (isOwn || mayBeOwn) found.push({ script, line: term.line, use: isOwn ? useOf(term) : "same name" });
  }
  return found;
}

export function referencesToRemote(game: Game, name: string): Reference[] {
  return game.remoteUses.flatMap(({ script, line, role, ...use }) =>
    use.name === name ? { script, line, use: role } : [],
  );
}

/** Every use of a tag or an attribute whose name is a constant. */
export function markUses(game: Game, kind: "tag" | "attribute"): (Reference & { name: string })[] {
  const found: (Reference & { name: string })[] = [];
  for (const [script, term] of allTerms(game)) {
    const use = term.op === "method" && (kind === "tag" ? TAG_USES : ATTRIBUTE_USES).get(term.name);
    const name = use && game.text(script, term.args.at(kind === "tag" ? -1 : 0));
    if (name) found.push({ script, line: term.line, use, name });
  }
  return found;
}

/** One for each line, the first of those given, by script and line. */
export function byLine(references: Reference[]): Reference[] {
  return [...Map.groupBy(references, ({ script }) => script).values()].flatMap((own) =>
    [...Map.groupBy(own, ({ line }) => line).values()].map(([first]) => first).sort((a, b) => a.line - b.line),
  );
}
