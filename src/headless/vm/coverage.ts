import type { Heap } from "./heap.ts";
import { OPCODE, Prototype } from "./prototype.ts";

export interface Coverage {
  /** For each line, from the first: how often it ran, or -1 where there is nothing to run. */
  lines: number[];
  functions: { Name: string; Line: number; Hits: number }[];
}

/** Adds up the counters in the chunks of one script, which were compiled from one text. */
export function coverageOf(heap: Heap, chunks: number[]): Coverage {
  const lines: number[] = [];
  const functions: Coverage["functions"] = [];
  for (const chunk of chunks) {
    const own = new Map<number, number>();
    for (const [index, prototype] of Prototype.ofClosure(heap, chunk).family().entries()) {
      let calls: number | undefined;
      for (const { position, opcode, line } of prototype.instructions()) {
        if (opcode !== OPCODE.coverage) continue;
        const hits = heap.pointerAt(prototype.addressOf(position)) >>> 8;
        calls ??= hits;
        own.set(line, Math.max(own.get(line) ?? 0, hits));
      }
      const Name = prototype.name ?? (index === 0 ? "<main>" : "<anonymous>");
      functions[index] = {
        Name,
        Line: prototype.field("lineDefined"),
        Hits: (functions[index]?.Hits ?? 0) + (calls ?? 0),
      };
    }
    for (const [line, hits] of own) lines[line - 1] = (lines[line - 1] ?? 0) + hits;
  }
  return { lines: Array.from(lines, (hits) => hits ?? -1), functions };
}
