import { structuredPatch } from "diff";
import type { ChangeItem, Hunk } from "../contract/changes.ts";
import { type RbxInstance, stringText } from "../rbxm/index.ts";
import type { Change, Comparison, FactChange } from "./comparison.ts";
import { ATTRIBUTE, TAG } from "./facts.ts";
import { Paths } from "./paths.ts";
import { valueText } from "./value-text.ts";
import { isText, type Value } from "./values.ts";

const CONTEXT_LINES = 2;
/** Finding hunks takes time with the square of their size. Past this, all from the first to the last change is one. */
const MOST_EDITED_LINES = 1_000;

/** Turns changes into plain data, with paths and values as text. */
export class Describer {
  readonly earlier: Paths;
  readonly later: Paths;

  constructor({ before, after }: Comparison) {
    this.earlier = new Paths(before);
    this.later = new Paths(after);
  }

  describe(change: Change): ChangeItem {
    const { className } = (change.after ?? change.before) as RbxInstance;
    if (change.kind !== "changed") {
      const path = change.after ? this.later.of(change.after) : this.earlier.of(change.before);
      return { kind: change.kind, path, className, descendants: change.size - 1 || undefined };
    }
    const { before, after, isMoved, facts } = change;
    const kind = isMoved ? "moved" : before.name === after.name ? "changed" : "renamed";
    const source = facts.find(isSource);
    const values = facts.filter((fact) => fact !== source).map((fact) => this.values(fact, after));
    return {
      kind,
      path: this.later.of(after),
      className,
      from: kind === "changed" ? undefined : this.earlier.of(before),
      values: values.length > 0 ? values : undefined,
      hunks: source && hunksOf(sourceText(source.before), sourceText(source.after)),
    };
  }

  private values({ name, before, after }: FactChange, holder: RbxInstance): NonNullable<ChangeItem["values"]>[number] {
    if (name[0] === TAG) return { of: "tag", name: name.slice(1), before: `${!!before}`, after: `${!!after}` };
    const was = valueText(before, holder, name, (target) => this.earlier.of(target));
    const is = valueText(after, holder, name, (target) => this.later.of(target));
    // An attribute can change its type alone, and a reference can lead to another instance at the same path.
    const mark = (value?: Value): string => (was !== is ? "" : before?.type === after?.type ? "" : ` (${value?.type})`);
    const other = was === is && before?.type === after?.type ? " (another)" : "";
    const texts = { before: was + mark(before), after: is + mark(after) + other };
    return name[0] === ATTRIBUTE
      ? { of: "attribute", name: name.slice(1), ...texts }
      : { of: "property", name, ...texts };
  }
}

export function isSource({ name, before, after }: FactChange): boolean {
  return name === "Source" && [before, after].every((value) => !value || isText(value));
}

function sourceText(value: Value | undefined): string {
  return value && isText(value) ? stringText(value.value) : "";
}

function hunksOf(before: string, after: string): Hunk[] {
  const [was, is] = [before, after].map((text) => `${text.replaceAll("\r\n", "\n")}\n`);
  if (was === is) return [{ oldStart: 1, newStart: 1, lines: ["\\ Only line endings or stray bytes differ"] }];
  // Where both end in a line break, the one added above would show as an empty line.
  const [left, right] = [was, is].every((text) => /(^|\n)\n$/.test(text))
    ? [was.slice(0, -1), is.slice(0, -1)]
    : [was, is];
  const patch = structuredPatch("", "", left, right, "", "", {
    context: CONTEXT_LINES,
    maxEditLength: MOST_EDITED_LINES,
  });
  return patch?.hunks.map(({ oldStart, newStart, lines }) => ({ oldStart, newStart, lines })) ?? [oneHunk(left, right)];
}

function oneHunk(before: string, after: string): Hunk {
  const [was, is] = [before, after].map((text) => text.split("\n"));
  const shortest = Math.min(was.length, is.length);
  let [start, end] = [0, 0];
  while (start < shortest && was[start] === is[start]) start++;
  while (start + end < shortest && was.at(-1 - end) === is.at(-1 - end)) end++;
  const marked = (lines: string[], mark: string): string[] =>
    lines.slice(start, lines.length - end).map((line) => mark + line);
  return { oldStart: start + 1, newStart: start + 1, lines: [...marked(was, "-"), ...marked(is, "+")] };
}
