import type { ChangeItem, Hunk } from "../../../contract/changes.ts";

const LONGEST_LINE = 500;
const ITEM_CHARACTERS = 10_000;
const VALUES_IN_AN_ITEM = 15;

const shortened = (text: string): string =>
  text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE).toWellFormed()}… (${text.length} characters)` : text;

/** Cuts a change into items that each fit a page, so that a rewritten script can be read to its end. */
export function splitItem({ values = [], hunks = [], ...head }: ChangeItem): ChangeItem[] {
  const items: ChangeItem[] = [head];
  const next = (): ChangeItem => {
    items.push({ kind: "changed", path: head.path, className: head.className });
    return items.at(-1) as ChangeItem;
  };
  let item: ChangeItem = head;
  for (const value of values) {
    if (item.values?.length === VALUES_IN_AN_ITEM) item = next();
    item.values ??= [];
    item.values.push({ ...value, before: shortened(value.before), after: shortened(value.after) });
  }
  let room = ITEM_CHARACTERS - JSON.stringify(item).length;
  for (let { oldStart, newStart, lines } of hunks) {
    let hunk: Hunk | undefined;
    for (const line of lines.map(shortened)) {
      room -= line.length + 5;
      if (room < 0) [item, hunk, room] = [next(), undefined, ITEM_CHARACTERS];
      if (!hunk) {
        hunk = { oldStart, newStart, lines: [] };
        item.hunks ??= [];
        item.hunks.push(hunk);
        room -= 30;
      }
      hunk.lines.push(line);
      if (line[0] !== "+") oldStart++;
      if (line[0] !== "-") newStart++;
    }
  }
  return items;
}
