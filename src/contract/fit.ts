const NOTICE_ROOM = 120;

/** Text cut to `room` characters at whole lines, saying what was left out and how to get it. */
export function fitLines(text: string, room: number, more: string, keepEnd = false): string {
  if (text.length <= room) return text;
  const budget = room - more.length - NOTICE_ROOM;
  const edge = keepEnd ? text.indexOf("\n", text.length - budget) : text.lastIndexOf("\n", budget);
  const whole = edge === -1 ? "" : keepEnd ? text.slice(edge + 1) : text.slice(0, edge);
  // One line can be longer than the whole reply, and a part of it is more use than none.
  const kept =
    whole.length > budget / 2 ? whole : (keepEnd ? text.slice(-budget) : text.slice(0, budget)).toWellFormed();
  const notice = `[CUT] ${text.length - kept.length} ${keepEnd ? "earlier" : "more"} characters are not shown. ${more}`;
  return keepEnd ? `${notice}\n${kept}` : `${kept}\n${notice}`;
}

/** As `fitLines`, but cut in the middle, since a run's closing lines say how it went. */
export function fitMiddle(text: string, room: number, more: string): string {
  if (text.length <= room) return text;
  const start = text.slice(0, Math.max(0, text.lastIndexOf("\n", room / 2)));
  const rest = fitLines(text.slice((start && start.length + 1) || 0), room - start.length - 1, more, true);
  return start ? `${start}\n${rest}` : rest;
}

/** JSON cut to `room` characters by dropping whole items from the end of its longest list. */
export function fitJson(value: unknown, room: number, more: string): string {
  const text = JSON.stringify(value);
  if (text.length <= room) return text;
  const [longest] = Object.entries(value as object)
    .filter(([, field]) => Array.isArray(field))
    .map(([name, items]) => ({ name, items: items as unknown[], length: JSON.stringify(items).length }))
    .sort((a, b) => b.length - a.length);
  let budget = room - more.length - NOTICE_ROOM - (text.length - (longest?.length ?? 0));
  const fitting =
    longest?.items.findIndex((item) => {
      budget -= JSON.stringify(item).length + 1;
      return budget < 0;
    }) ?? 0;
  if (fitting <= 0) return fitLines(text, room, more);
  const { name, items } = longest;
  const cut = `Only ${fitting} of ${items.length} ${name} are shown. ${more}`;
  return JSON.stringify({ ...(value as object), [name]: items.slice(0, fitting), cut });
}
