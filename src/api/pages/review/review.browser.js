import { element, request, table } from "/page/elements.js";

const TONES = { added: "good", removed: "bad", moved: "waiting", renamed: "waiting", changed: "waiting" };
/** With more changes than this, each is closed until it is chosen. */
const MOST_OPEN = 8;
const CALLS_FOR_A_CHANGE = 5;

const query = new URLSearchParams(location.search);
/** @type {(id: string) => HTMLElement} */
const part = (id) => document.getElementById(id);

/** The command that restores `paths`. No quote is left in its JSON, so that a shell reads it all as text. */
function command(since, paths) {
  const input = JSON.stringify({ name: since, paths, instance_id: query.get("window") ?? undefined });
  const quoted = input.replace(/['\u2018-\u201b]/g, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return element("pre", "", `rbx-studio-mcp call restore_checkpoint '${quoted}'`);
}

/** Removed lines on the left, each beside the added line that took its place. */
function sideBySide({ oldStart, newStart, lines }) {
  const grid = element("div", "source");
  const next = [oldStart, newStart];
  const cells = (side, tag, line) =>
    line === undefined
      ? [element("span", ""), element("span", "")]
      : [element("span", "number", String(next[side]++)), element(tag, "", line.slice(1))];
  const runOf = (mark, start) => {
    let end = start;
    while (lines[end]?.[0] === mark) end++;
    return lines.slice(start, end);
  };
  for (let at = 0; at < lines.length; ) {
    const removed = runOf("-", at);
    const added = runOf("+", at + removed.length);
    const rows = Math.max(removed.length, added.length);
    for (let row = 0; row < rows; row++) grid.append(...cells(0, "del", removed[row]), ...cells(1, "ins", added[row]));
    if (rows === 0) grid.append(...cells(0, "span", lines[at]), ...cells(1, "span", lines[at]));
    at += Math.max(1, removed.length + added.length);
  }
  return grid;
}

function callLine({ at, tool, input, error }) {
  const failure = error ? element("span", "bad", `${error} `) : "";
  const time = element("span", "quiet", `${new Date(at).toLocaleTimeString()} `);
  return element("p", "call", time, element("b", "", `${tool} `), failure, element("code", "", input));
}

function detail({ from, values = [], hunks = [], calls, restorePath }, review) {
  const rows = values.map(({ of, name, before, after }) => [
    of === "property" ? name : `${name} (${of})`,
    element("code", "", before),
    element("code", "", after),
  ]);
  const latest = calls.slice(-CALLS_FOR_A_CHANGE).map((at) => callLine(review.calls[at]));
  return element(
    "div",
    "detail",
    from === undefined ? "" : element("p", "", "Was ", element("code", "", from)),
    rows.length > 0 ? table(["Value", "Before", "After"], rows, "") : "",
    ...hunks.map(sideBySide),
    ...(latest.length > 0 ? [element("h3", "", "Calls that name it"), ...latest] : []),
    element("h3", "", "To take it back, with all inside it"),
    command(review.since, [restorePath]),
  );
}

function treeOf(changes) {
  const top = { children: new Map() };
  for (const change of changes) {
    let node = top;
    for (const [at, step] of change.steps.entries()) {
      // Something else may now have the path of what was removed.
      const key = change.kind === "removed" && at === change.steps.length - 1 ? change : step;
      if (!node.children.has(key)) node.children.set(key, { step, children: new Map() });
      node = node.children.get(key);
    }
    node.change = change;
  }
  return top;
}

function branch(first, review) {
  // A chain of unchanged parents is one line, which keeps deep paths readable on a phone.
  let [node, label] = [first, first.step];
  while (!node.change && node.children.size === 1 && !node.children.values().next().value.change) {
    [node] = node.children.values();
    label += node.step;
  }
  const { change, children } = node;
  const inside = change?.descendants ? ` and ${change.descendants} inside` : "";
  const marks = change
    ? [element("span", `kind ${TONES[change.kind]}`, change.kind), element("small", "", change.className + inside)]
    : [];
  const box = element(
    "details",
    change ? "change" : "",
    element("summary", "", element("span", "", label.replace(/^\./, "")), ...marks),
  );
  const fill = () =>
    box.append(change ? detail(change, review) : "", ...[...children.values()].map((child) => branch(child, review)));
  box.open = children.size > 0 || review.changes.length <= MOST_OPEN;
  if (box.open) fill();
  else box.addEventListener("toggle", fill, { once: true });
  return box;
}

function figure(caption, { base64 }) {
  const image = Object.assign(element("img", ""), {
    src: `data:image/png;base64,${base64}`,
    alt: `The place ${caption.toLowerCase()}`,
  });
  return element("figure", "", element("figcaption", "quiet", caption), image);
}

function draw(checkpoints, review) {
  const { since, summary, total, note, changes, calls, pictures } = review;
  const option = ({ name, createdAt }) =>
    new Option(`${name} · ${new Date(createdAt).toLocaleString()}`, name, false, name === since);
  part("since").replaceChildren(...checkpoints.map(option));
  part("summary").textContent =
    summary + (total > changes.length ? ` The first ${changes.length} are shown; diff_place has all.` : "");
  part("note").textContent = note;
  part("pictures").parentElement.hidden = !pictures;
  part("pictures").replaceChildren(
    ...(pictures ? [figure("Before", pictures.before), figure("Now", pictures.after)] : []),
  );
  const branches = [...treeOf(changes).children.values()].map((node) => branch(node, review));
  part("changes").parentElement.hidden = total === 0;
  part("changes").replaceChildren(...branches, element("h3", "", "To take all of it back"), command(since));
  part("calls").replaceChildren(element("p", "quiet", calls.length > 0 ? "Newest first." : "None."));
  for (const call of calls.toReversed()) part("calls").append(callLine(call));
}

let latestLoad = 0;

async function load() {
  const turn = ++latestLoad;
  const say = (text) => Object.assign(part("notice"), { textContent: text, hidden: text === "" });
  say("Reading the place…");
  try {
    const { checkpoints, review } = await request(`review/data?${query}`);
    if (turn !== latestLoad) return;
    document.querySelector("main").hidden = !review;
    if (review) draw(checkpoints, review);
    say(review ? "" : "This place has no checkpoint yet. One is taken before an agent's first edit.");
  } catch (error) {
    if (turn === latestLoad) say(error.message);
  }
}

part("since").addEventListener("change", () => {
  query.set("since", part("since").value);
  history.replaceState(null, "", `?${query}`);
  load();
});
part("again").addEventListener("click", load);
load();
