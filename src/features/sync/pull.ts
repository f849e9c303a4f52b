import { type Comparison, describe } from "./comparison.ts";
import type { Mirror } from "./mirror.ts";
import type { ScriptClass } from "./names.ts";

/** Brings the place's changes to the files, and returns what it did. */
export async function pull({ pairs, layout }: Comparison, mirror: Mirror): Promise<string[]> {
  const done: string[] = [];
  // A file moves when its script gains children, or a sibling whose name differs only in case.
  for (const pair of pairs) {
    const { file, key, state } = pair;
    if (!file || file.problem || state === "skipped") continue;
    const path = layout.pathOf(key, file.className, file.extension);
    if (path === file.path || !mirror.move(file.path, path)) continue;
    done.push(`${path} (moved from ${file.path})`);
    pair.path = file.path = path;
  }
  for (const pair of pairs) {
    const { key, script, file, state } = pair;
    if (state !== "toPull" || !mirror.isUnchanged(pair.path, file)) continue;
    // The place's newer text may be unsaved, so the file's older one is kept too.
    if (file && script) await mirror.keepInTrash(file.path, file.source);
    if (!mirror.isUnchanged(pair.path, file)) continue;
    if (script) {
      const source = script.source as string;
      const path = layout.pathOf(key, script.className as ScriptClass, file?.extension);
      if (file && path !== file.path && !mirror.move(file.path, path)) continue;
      await mirror.write(path, file?.usesCrlf ? source.replaceAll("\n", "\r\n") : source);
    } else mirror.moveToTrash(pair.path);
    done.push(describe(pair));
  }
  return done;
}
