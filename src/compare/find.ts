import { invalid, shown } from "../contract/errors.ts";
import type { RbxInstance } from "../rbxm/index.ts";
import type { Tree } from "./tree.ts";

const QUOTED = String.raw`\[(?:"((?:[^"\\]|\\.)*)"|'((?:[^'\\]|\\.)*)')\]`;
const RANK = String.raw`\[(\d+)\](?=$|[.[])`;
const STEP = new RegExp(String.raw`(?:${QUOTED}|(?:^|\.)((?:(?!\[["']|\[\d+\](?:$|[.[]))[^.])+))(?:${RANK})?`, "gsy");
const ESCAPES: Record<string, string> = { n: "\n", r: "\r", t: "\t" };

function unescaped(text: string): string {
  const bytes = Buffer.from(text)
    .toString("latin1")
    .replace(/\\(?:x([\da-f]{2})|(.))/gis, (_, hex, other) =>
      hex ? String.fromCharCode(Number.parseInt(hex, 16)) : (ESCAPES[other] ?? other),
    );
  return Buffer.from(bytes, "latin1").toString();
}

/** The instances of a place that a path fits, read as the plugin reads it. */
export function findAtPath(tree: Tree, typed: string): RbxInstance[] {
  const path = typed.replace(/^game:GetService\((["'][\w ]+["'])\)/, "game[$1]");
  const steps = [...path.matchAll(STEP)];
  if (steps.length === 0 || steps.map(([whole]) => whole).join("") !== path) {
    throw invalid(
      `${shown(typed)} is not a path.`,
      'Write game.Workspace.Door, Workspace["Door.001"] or Workspace.Part[3].',
    );
  }
  if (steps[0][0] === "game") steps.shift();
  let found = [tree.top];
  for (const [, double, single, bare, rank] of steps) {
    const name = bare ?? unescaped(double ?? single);
    found = found.flatMap((parent) => {
      let namesakes = tree.childrenNamed(parent, name);
      if (namesakes.length === 0 && parent === tree.top) {
        namesakes = parent.children.filter(
          ({ className }) => className === (name === "workspace" ? "Workspace" : name),
        );
      }
      return rank === undefined ? namesakes : (namesakes[Number(rank) - 1] ?? []);
    });
  }
  return found;
}
