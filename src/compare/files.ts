import { statSync } from "node:fs";
import { Failure } from "../contract/errors.ts";
import { type RbxInstance, readRobloxFileAt } from "../rbxm/index.ts";
import { Tree } from "./tree.ts";

/** What git gives for the missing side of a file that was added or removed. */
const NOTHING = /^(\/dev\/null|nul)$/i;

/** Reads a place or model in either form. Since two are read, a failure names its file. */
export function readRoots(path: string): RbxInstance[] {
  if (NOTHING.test(path)) return [];
  if (!statSync(path, { throwIfNoEntry: false })?.isFile()) {
    throw new Failure("not_found", `There is no file ${path}.`, "Name a .rbxl, .rbxlx, .rbxm or .rbxmx file.");
  }
  try {
    return readRobloxFileAt(path).roots;
  } catch (thrown) {
    const { code, message, hint } = Failure.from(thrown);
    throw new Failure(code, `${path}: ${message}`, hint);
  }
}

export const readTree = (path: string): Tree => new Tree(readRoots(path));
