// How a script's place in the tree becomes a file's path, and back.
import { unescape as percentDecode } from "node:querystring";
import { foldCase } from "../../contract/case.ts";
import type { SCRIPT_CLASSES } from "../../contract/sync.ts";

export type ScriptClass = (typeof SCRIPT_CLASSES)[number];

/** A name, and its rank among the siblings of that name. */
export type Step = [name: string, rank: number];

const SUFFIXES: Record<ScriptClass, string> = { Script: ".server", LocalScript: ".client", ModuleScript: "" };
const SCRIPT_FILE = /^(.*?)(\.server|\.client)?(\.luau?)$/s;
/** File systems hold 255 bytes in a name, and escaping can triple them. */
const LONGEST_NAME_BYTES = 75;
const UNSAFE = /[<>:"/\\|?*%~\p{Cc}]|^[. ]|[. ]$|\.(?=(server|client|luau?)$)/giu;
const RESERVED = /^(init|con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

const escaped = (text: string): string => Buffer.from(text).toHex().toUpperCase().replace(/../g, "%$&");

/** Identifies a script on both sides. A name that no file could have counts by its start and its hash. */
export function keyOf(steps: Step[]): string {
  return JSON.stringify(steps.map(([name, rank]) => [fitted(name), rank]));
}

export const stepsOf = (key: string): Step[] => JSON.parse(key);

function fitted(name: string): string {
  if (Buffer.byteLength(name) <= LONGEST_NAME_BYTES) return name;
  return `${[...name].slice(0, 14).join("")}…${Bun.SHA256.hash(name, "hex").slice(0, 12)}`;
}

function spelled([name, rank]: Step, hasLookalike: boolean): string {
  let text = name.replace(UNSAFE, escaped).replace(RESERVED, (word) => escaped(word[0]) + word.slice(1));
  // Windows and macOS would take these for one file.
  if (hasLookalike || name !== name.normalize())
    text = text.replace(/%[\dA-F]{2}|([A-Z]|\P{ASCII})/gu, (all, odd) => (odd ? escaped(odd) : all));
  return `${text || "%"}${rank > 1 ? `~${rank}` : ""}`;
}

function stepIn(text: string): Step {
  const [, name, rank = "1"] = /^(.*?)(?:~([2-9]|[1-9]\d+))?$/s.exec(text.normalize()) as RegExpExecArray;
  return [name === "%" ? "" : percentDecode(name), Number(rank)];
}

/** What a file's path says, or nothing if it is no script's. */
export function parseFilePath(path: string): { key: string; className: ScriptClass; extension: string } | undefined {
  const folders = path.split("/");
  const [, stem, suffix = "", extension] = SCRIPT_FILE.exec(folders.pop() as string) ?? [];
  if (stem === undefined) return undefined;
  const className = (Object.keys(SUFFIXES) as ScriptClass[]).find((each) => SUFFIXES[each] === suffix) as ScriptClass;
  return { key: keyOf([...folders, ...(stem === "init" ? [] : [stem])].map(stepIn)), className, extension };
}

/** Gives each script of a tree its path. A script that holds others is a folder with an init file, as in Rojo. */
export class Layout {
  private readonly holders = new Set<string>();
  private readonly spellings = new Map<string, Set<string>>();

  constructor(keys: Iterable<string>) {
    for (const key of keys) {
      const steps = stepsOf(key);
      for (const [depth, [name]] of steps.entries()) {
        this.holders.add(keyOf(steps.slice(0, depth)));
        this.spellings.getOrInsert(this.lookalikeKey(steps, depth), new Set()).add(name);
      }
    }
  }

  pathOf(key: string, className: ScriptClass, extension = ".luau"): string {
    const steps = stepsOf(key);
    const names = steps.map((step, depth) =>
      spelled(step, (this.spellings.get(this.lookalikeKey(steps, depth))?.size ?? 0) > 1),
    );
    return `${names.join("/")}${this.holders.has(key) ? "/init" : ""}${SUFFIXES[className]}${extension}`;
  }

  private lookalikeKey(steps: Step[], depth: number): string {
    return keyOf(steps.slice(0, depth)) + foldCase(steps[depth][0].normalize());
  }
}
