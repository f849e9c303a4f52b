import { extname } from "node:path";
import { type ChangeItem, changeLines } from "../../contract/changes.ts";
import type { diffPlace } from "../../contract/checkpoints.ts";
import { Failure } from "../../contract/errors.ts";
import { DEFAULT_REPLY_CHARACTERS, type InputOf, type OutputOf } from "../../contract/operation.ts";
import type { WindowCall } from "../../hub/calls/context.ts";
import { callerPath } from "../../system/files.ts";
import { capture, runJob } from "./jobs.ts";
import { Checkpoints } from "./store.ts";

type Output = OutputOf<typeof diffPlace>;

const PAGE_CHARACTERS = DEFAULT_REPLY_CHARACTERS - 3_000;
const KEPT_DIFFS = 4;
const KEPT_MILLISECONDS = 10 * 60_000;
const FILE_NOTE = "Terrain voxels, and settings that plugins cannot read, are not compared with a file.";

/** The long ones, by window and token, so that all pages show one moment. */
const kept = new Map<string, Output>();

export async function diff({ since, root, cursor }: InputOf<typeof diffPlace>, call: WindowCall): Promise<Output> {
  if (cursor !== undefined) return nextPage(cursor, call);
  const store = new Checkpoints(call);
  const isFile = /^\.rbxlx?$/i.test(extname(since ?? "")) && !store.list().some(({ name }) => name === since);
  const stored = isFile ? undefined : store.find(since);
  const file = stored ? store.fileOf(stored) : callerPath(since as string, call.caller.project);
  const paths = root === undefined ? undefined : [root];
  const now = await capture(call, paths ?? [], false);
  const found = await runJob("diff", { file, isCheckpoint: !isFile, now, paths });
  const whole = { since: stored?.name ?? file, note: isFile ? FILE_NOTE : undefined, ...found };
  const token = crypto.randomUUID().slice(0, 8);
  const first = page(whole, token, 0);
  if (first.cursor) keep(`${call.window.id} ${token}`, whole);
  return first;
}

function keep(key: string, whole: Output): void {
  kept.set(key, whole);
  for (const old of [...kept.keys()].slice(0, -KEPT_DIFFS)) kept.delete(old);
  setTimeout(() => kept.delete(key), KEPT_MILLISECONDS).unref();
}

function nextPage(cursor: string, { window }: WindowCall): Output {
  const [, token, start] = /^(\w+):(\d+)$/.exec(cursor) ?? [];
  const whole = kept.get(`${window.id} ${token}`);
  if (whole) return page(whole, token, Number(start));
  throw new Failure("not_found", "That cursor is not known, or has expired.", "Start again without one.");
}

const lengthOf = (item: ChangeItem): number => changeLines(item).reduce((sum, line) => sum + line.length + 1, 0);

function page(whole: Output, token: string, start: number): Output {
  let [end, room] = [start, PAGE_CHARACTERS];
  for (; end < whole.changes.length; end++) {
    room -= lengthOf(whole.changes[end]);
    if (room < 0 && end > start) break;
  }
  const cursor = end < whole.changes.length ? `${token}:${end}` : undefined;
  return { ...whole, changes: whole.changes.slice(start, end), cursor };
}
