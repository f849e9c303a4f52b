import type { Requirement } from "../game.ts";
import type { Script } from "../place.ts";
import type { Context } from "./context.ts";

const MOST_SHOWN = 8;

/** Reports the require that closes each cycle. One inside a function runs later, which is how cycles are broken. */
export function checkCycles(context: Context): void {
  const edges = Map.groupBy(
    context.game.requirements.filter(({ term }) => term.isAtLoad),
    ({ script }) => script,
  );
  const finished = new Set<Script>();
  for (const start of edges.keys()) {
    const stack: { script: Script; next: number; by?: Requirement }[] = finished.has(start)
      ? []
      : [{ script: start, next: 0 }];
    const depths = new Map([[start, 0]]);
    for (let top = stack.at(-1); top; top = stack.at(-1)) {
      const edge = edges.get(top.script)?.[top.next++];
      if (!edge) {
        finished.add(top.script);
        stack.pop();
      } else if (!finished.has(edge.module)) {
        const depth = depths.get(edge.module);
        if (depth === undefined) depths.set(edge.module, stack.push({ script: edge.module, next: 0, by: edge }) - 1);
        else report(context, [...stack.slice(depth + 1).map(({ by }) => by as Requirement), edge]);
      }
    }
  }
}

function report(context: Context, cycle: Requirement[]): void {
  const names = cycle.slice(0, MOST_SHOWN).map(({ script }) => script.node.name);
  const message = `These modules require one another: ${[...names, cycle.length > MOST_SHOWN ? "…" : names[0]].join(" → ")}.`;
  for (const { script, term } of cycle) {
    context.report(
      script,
      term,
      "error",
      "require-cycle",
      message,
      "Move one require into the function that needs it.",
    );
  }
}
