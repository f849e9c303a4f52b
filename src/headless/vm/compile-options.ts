import type { Heap } from "./heap.ts";

export interface CompileOptions {
  optimisation?: number;
  /** At 2, a function keeps the names of its locals and upvalues. */
  debug?: number;
  /** At 1, each statement counts how often it has run. */
  coverage?: number;
  /** The code will see Roblox's globals, and not the VM's own. */
  isScript?: boolean;
}

/** Below all of the VM's own data. */
const ADDRESS = 64;
const SIZE = 52;
const FIELD = {
  optimisation: 0,
  debug: 4,
  coverage: 12,
  vectorLibrary: 16,
  vectorConstructor: 20,
  disabledBuiltins: 48,
};
/** Scripts get our own versions of these, which a fast call would pass over. */
const REPLACED_BUILTINS = ["type", "typeof", "getmetatable"];
const BUILTIN_LIST = ADDRESS + SIZE;
const NAMES = BUILTIN_LIST + 4 * (REPLACED_BUILTINS.length + 1);

/** The code with which `luauLoad` fills in fixed options, at 88 in its frame. */
const FIXED_OPTIONS = Buffer.from(
  "200f4200370268200f4200370270200f4200370278200f420037028001200f410036028801200f4200370260200f428180808010370258",
  "hex",
);
/** `memory.copy(frame + 88, ADDRESS, SIZE)`. */
const COPY_OPTIONS = Uint8Array.of(0x20, 15, 0x41, 0xd8, 0, 0x6a, 0x41, 0x80 | ADDRESS, 0, 0x41, SIZE, 0xfc, 10, 0, 0);
const NOP = 0x01;

/** Patches the VM's code so that the host chooses the options of each chunk. */
export function withHostOptions(code: Uint8Array): Uint8Array {
  const at = Buffer.from(code).indexOf(FIXED_OPTIONS);
  if (at < 0) throw new Error("The compile options in luauLoad were not found.");
  code.fill(NOP, at, at + FIXED_OPTIONS.length).set(COPY_OPTIONS, at);
  return code;
}

/** Call before each `luauLoad`. */
export function setCompileOptions(
  { bytes }: Heap,
  { optimisation = 1, debug = 1, coverage = 0, isScript }: CompileOptions,
): void {
  bytes.fill(0, ADDRESS, ADDRESS + SIZE);
  bytes.writeUInt32LE(optimisation, ADDRESS + FIELD.optimisation);
  bytes.writeUInt32LE(debug, ADDRESS + FIELD.debug);
  bytes.writeUInt32LE(coverage, ADDRESS + FIELD.coverage);
  if (!isScript) return;
  let next = NAMES;
  const point = (at: number, name: string): void => {
    bytes.writeUInt32LE(next, at);
    next += bytes.write(`${name}\0`, next);
  };
  point(ADDRESS + FIELD.vectorLibrary, "Vector3");
  point(ADDRESS + FIELD.vectorConstructor, "new");
  for (const [index, name] of REPLACED_BUILTINS.entries()) point(BUILTIN_LIST + 4 * index, name);
  bytes.writeUInt32LE(BUILTIN_LIST, ADDRESS + FIELD.disabledBuiltins);
}
