import { readFileSync } from "node:fs";
import { readRoots } from "../../../compare/files.ts";
import { type Comparison, compareTrees, Describer, Tree } from "../../../compare/index.ts";
import type { Capture } from "../../../contract/checkpoints.ts";
import { Failure, messageOf } from "../../../contract/errors.ts";
import { MATERIAL_COLOR, SHELL_VOXELS } from "../../../contract/wire.ts";
import { findClass } from "../../../reflection/api.ts";
import { Captured } from "./captured.ts";

export interface SidesInput {
  /** A checkpoint's content, or a place file. */
  file: string;
  isCheckpoint: boolean;
  now: Capture;
  paths?: string[];
}

/** The place as it was and as it is, compared. */
export interface Sides extends Comparison {
  /** Absent for a place file. */
  saved?: Captured;
  live: Captured;
  describer: Describer;
}

function readCheckpoint(file: string): Captured {
  try {
    return new Captured(JSON.parse(Bun.zstdDecompressSync(readFileSync(file)).toString()));
  } catch (thrown) {
    throw new Failure("invalid_file", `The checkpoint in ${file} is damaged: ${messageOf(thrown)}`, "Use another one.");
  }
}

export function compareSides({ file, isCheckpoint, now }: SidesInput): Sides {
  const live = new Captured(now);
  const saved = isCheckpoint ? readCheckpoint(file) : undefined;
  const treeOf = ({ roots, numbers, partlyKnown }: Captured): Tree =>
    new Tree(roots, {
      partlyKnown,
      identityOf: saved?.capture.load === now.load ? (each) => numbers.get(each) : undefined,
    });
  if (!saved) {
    // A file holds these in other forms.
    for (const known of live.partlyKnown.values()) {
      for (const name of known) if (name === SHELL_VOXELS || name.startsWith(MATERIAL_COLOR)) known.delete(name);
    }
  }
  const comparison = compareTrees(saved ? treeOf(saved) : fileTree(file), treeOf(live));
  return { ...comparison, saved, live, describer: new Describer(comparison) };
}

function fileTree(file: string): Tree {
  // Studio saves some things of its own at the top, which plugins do not see.
  const roots = readRoots(file).filter(({ className }) => {
    const facts = findClass(className);
    return facts?.service || (facts && !facts.notCreatable);
  });
  const tree = new Tree(roots);
  if (tree.isPlace) return tree;
  throw new Failure("invalid_file", `${file} holds a model, not a place.`, "Name a place file or a checkpoint.");
}
