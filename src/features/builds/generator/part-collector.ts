import { Failure, invalid, shown } from "../../../contract/errors.ts";
import type { Part } from "../../../geometry/solid.ts";
import type { Vector } from "../../../geometry/vectors.ts";
import { checkKey, checkPartCount, parsePart } from "../parts.ts";
import type { Generated } from "./job.ts";
import { PRIMITIVES, type Site } from "./primitives.ts";

const MAX_WARNINGS = 10;
const KEY_PARAMETERS = new Set(
  Object.values(PRIMITIVES).flatMap(({ parameters }) => parameters.filter((name) => /key/i.test(name))),
);
/** The primitive checks these itself. All other parameters are keys or numbers. */
const FREE_FORM = new Set(["shape?", "style", "tile?"]);

/** Checks each call of a primitive, and collects the parts that it makes. */
export class PartCollector implements Site {
  private readonly parts: Part[] = [];
  private readonly warnings = new Set<string>();
  private current = "";

  constructor(private readonly paletteKeys: Set<string>) {}

  call(name: string, args: unknown[]): void {
    const { parameters, build } = PRIMITIVES[name];
    const usage = (): string => `Call it as ${name}(${parameters.join(", ")}).`;
    if (args.some((value, index) => index >= parameters.length && value !== null)) {
      throw invalid(`${name} takes at most ${parameters.length} arguments, and got ${args.length}.`, usage());
    }
    const checked = parameters.map((parameter, index) => {
      const value = args[index] ?? undefined;
      if (FREE_FORM.has(parameter) || (value === undefined && parameter.endsWith("?"))) return value;
      const isKey = KEY_PARAMETERS.has(parameter);
      if (isKey && typeof value === "string") return checkKey(value, this.paletteKeys, name);
      if (!isKey && Number.isFinite(value)) return value;
      const wanted = isKey ? "a palette key" : "a finite number";
      throw invalid(`${name}: ${parameter.replace("?", "")} must be ${wanted}, and is ${shown(value)}.`, usage());
    });
    this.current = name;
    build(this, ...(checked as never[]));
  }

  add(centre: Vector, size: Vector, key: string, rotation?: Vector, shape?: unknown, transparency?: unknown): void {
    const tuple = (centre as unknown[]).concat(size, rotation ?? [0, 0, 0], [key, shape, transparency]);
    checkPartCount(this.parts.length + 1);
    this.parts.push(parsePart(tuple, this.paletteKeys, this.current));
  }

  finish(): Generated {
    const warnings = [...this.warnings];
    if (this.parts.length > 0) return { parts: this.parts, warnings };
    const hint = [...warnings, "Call part(), wall() or another primitive."].join(" ");
    throw new Failure("runtime_error", "The code made no parts.", hint);
  }

  warn(message: string): void {
    if (this.warnings.size < MAX_WARNINGS) this.warnings.add(message);
  }
}
