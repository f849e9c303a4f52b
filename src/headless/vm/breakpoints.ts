import type { Heap } from "./heap.ts";
import type { VmExports } from "./layout.ts";
import { OPCODE, Prototype } from "./prototype.ts";

/** A breakpoint on either would hide a counter, or stop before the arguments are in place. */
const isStoppable = (opcode: number): boolean => opcode !== OPCODE.coverage && opcode !== OPCODE.prepareVarargs;

/** The first line from `wanted` on that has code. */
export function nextLineWithCode(heap: Heap, chunk: number, wanted: number): number | undefined {
  let found: number | undefined;
  for (const prototype of Prototype.ofClosure(heap, chunk).family()) {
    for (const { opcode, line } of prototype.instructions()) {
      if (isStoppable(opcode) && line >= wanted) found = Math.min(found ?? line, line);
    }
  }
  return found;
}

/**
 * Makes a chunk stop at these lines and no others. While there are any, Luau must keep the chunk alive: its
 * collector would free our list of opcodes as if it were its own.
 */
export function setBreakLines(vm: VmExports, heap: Heap, chunk: number, lines: number[]): void {
  for (const prototype of Prototype.ofClosure(heap, chunk).family()) {
    const instructions = [...prototype.instructions()];
    for (const { position, opcode } of instructions) heap.bytes[prototype.addressOf(position)] = opcode;
    vm.free(prototype.field("originalOpcodes"));
    prototype.setOriginalOpcodes(0);
    const stops = lines.flatMap(
      (wanted) => instructions.find(({ opcode, line }) => line === wanted && isStoppable(opcode)) ?? [],
    );
    if (stops.length === 0) continue;
    const originals = vm.malloc(prototype.field("codeSize"));
    if (originals === 0) throw new Error("The Luau VM has no memory left.");
    for (const { position, opcode } of instructions) heap.bytes[originals + position] = opcode;
    prototype.setOriginalOpcodes(originals);
    for (const { position } of stops) heap.bytes[prototype.addressOf(position)] = OPCODE.break;
  }
}
