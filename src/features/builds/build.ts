import { BUILD_STYLES } from "../../contract/build-format.ts";
import { Failure } from "../../contract/errors.ts";
import type { Part } from "../../geometry/solid.ts";
import { boxAround } from "../../geometry/solid.ts";
import { isVector, roundVector, subtract } from "../../geometry/vectors.ts";
import { type Finish, type Palette, parsePalette } from "./palette.ts";
import { parseParts } from "./parts.ts";

/** A build as its file holds it. */
export interface BuildFile {
  id: string;
  style: string;
  bounds: number[];
  palette: Palette;
  parts: Part[];
  generatorCode?: string;
  generatorSeed?: number;
}

/** A checked build. */
export interface Build extends BuildFile {
  finishes: Map<string, Finish>;
  /** Says which unknown names in a library file were read as a default. */
  substitutions?: string[];
}

export function styleOf(id: string, given: unknown): string {
  return typeof given === "string" ? given : (BUILD_STYLES.find((style) => id.startsWith(`${style}/`)) ?? "misc");
}

export function parseBuild(id: string, given: Record<string, unknown>): Build {
  const finishes = parsePalette(given.palette);
  const parts = parseParts(given.parts, finishes);
  const { bounds, generatorCode, generatorSeed } = given;
  return {
    id,
    style: styleOf(id, given.style),
    bounds: isVector(bounds) ? bounds : measure(parts),
    palette: given.palette as Palette,
    parts,
    generatorCode: typeof generatorCode === "string" ? generatorCode : undefined,
    generatorSeed: typeof generatorSeed === "number" ? generatorSeed : undefined,
    finishes,
  };
}

function measure(parts: Part[]): number[] {
  const { min, max } = boxAround(parts);
  return roundVector(subtract(max, min), 3);
}

/** JSON with one palette entry or part to a line, so that it diffs well. */
export function buildText({ id, style, bounds, palette, parts, generatorCode, generatorSeed }: BuildFile): string {
  const member = ([name, value]: [string, unknown]): string => `${JSON.stringify(name)}: ${JSON.stringify(value)}`;
  const present = (members: object): string[] =>
    Object.entries(members)
      .filter(([, value]) => value !== undefined)
      .map(member);
  const indented = (lines: string[]): string => `\n    ${lines.join(",\n    ")}\n  `;
  const members = [
    ...present({ id, style, bounds }),
    `"palette": {${indented(present(palette))}}`,
    `"parts": [${indented(parts.map((part) => JSON.stringify(part)))}]`,
    ...present({ generatorCode, generatorSeed }),
  ];
  return `{\n  ${members.join(",\n  ")}\n}\n`;
}

/** Runs `parse`, and says in any refusal which of several things was being read. */
export function within<Result>(
  where: string,
  parse: () => Result,
  as: Partial<Pick<Failure, "code" | "partial">> = {},
): Result {
  try {
    return parse();
  } catch (thrown) {
    if (!(thrown instanceof Failure)) throw thrown;
    throw new Failure(as.code ?? thrown.code, `${where}: ${thrown.message}`, thrown.hint, as.partial);
  }
}
