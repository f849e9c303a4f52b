import { element, request, table } from "/page/elements.js";

const ACTIVITY_MILLISECONDS = 2000;
const LIBRARY_MILLISECONDS = 10_000;
const VIEW_MILLISECONDS = 5000;
const OUTCOMES = { never_run: "never ran", unknown: "outcome unknown" };

/** @type {Map<string, string>} What each section last showed, so that an unchanged one keeps its selection. */
const shown = new Map();
/** @type {Map<string, HTMLElement>} */
let figures = new Map();
/** @type {Map<string, {state: string, figure: HTMLElement}>} By window. */
let views = new Map();

/** @param {string} id @param {unknown} data @param {() => Node[]} draw */
function show(id, data, draw) {
  const text = JSON.stringify(data);
  if (shown.get(id) !== text) document.getElementById(id).replaceChildren(...draw());
  shown.set(id, text);
}

/** @type {(iso: string) => string} */
const clock = (iso) => new Date(iso).toLocaleTimeString();
/** @type {(count: number, noun: string) => string} */
const counted = (count, noun) => `${count.toLocaleString()} ${noun}${count === 1 ? "" : "s"}`;

/** @param {{state: string, error?: string}} call @returns {HTMLElement} */
function outcome({ state, error }) {
  if (state === "done") return error ? element("span", "bad", `failed: ${error}`) : element("span", "good", "done");
  return element("span", "waiting", (OUTCOMES[state] ?? state) + (error ? `: ${error}` : ""));
}

async function refreshActivity() {
  const { instances, refused, calls, plans } = await request("activity");
  const names = new Map(instances.map(({ id, placeName }) => [id, placeName]));
  show("windows", [instances, refused], () => [
    table(
      ["Place", "PlaceId", "Window", "Mode", "Queue", "Connection", "Plugin", "Changes"],
      instances.map((open) => [
        open.placeName,
        open.placeId === "0" ? "unpublished" : open.placeId,
        element("code", "", open.id),
        open.mode + (open.headless ? ", headless" : ""),
        String(open.queue),
        open.transport === "reconnecting"
          ? element("span", "waiting", `lost ${open.lastSeenSeconds} s ago`)
          : element("span", "good", open.transport),
        open.pluginVersion,
        Object.assign(element("a", "", "Review"), { href: `/page/review?window=${encodeURIComponent(open.id)}` }),
      ]),
      "No window is connected. Open a place in Studio.",
    ),
    ...refused.map((reason) => element("p", "bad", reason)),
  ]);
  show("plans", plans, () => [
    table(
      ["Files", "To", "Size", "Fee", "Expires"],
      plans.map(({ files, creator, totals, feeRobux, expiresAt }) => [
        element(
          "details",
          "",
          element("summary", "", files.length === 1 ? files[0].displayName : counted(files.length, "file")),
          ...files.map(({ file }) => element("div", "quiet", file)),
        ),
        creator,
        counted(totals.bytes, "byte"),
        `${feeRobux} Robux`,
        clock(expiresAt),
      ]),
      "None.",
    ),
  ]);
  show("calls", [calls, [...names]], () => [
    table(
      ["At", "Tool", "Window", "Outcome", "Took"],
      calls.map((call) => [
        clock(call.at),
        element("code", "", call.tool),
        names.get(call.window) ?? call.window ?? "",
        outcome(call),
        call.milliseconds === undefined ? "" : `${call.milliseconds.toLocaleString()} ms`,
      ]),
      "None since the hub started.",
    ),
  ]);
}

/** @param {string} path @param {string} alt @returns {Promise<HTMLElement>} */
function pictureFrom(path, alt) {
  return request(path).then(
    ({ image }) => Object.assign(new Image(), { src: `data:image/png;base64,${image.base64}`, alt }),
    (error) => element("p", "bad", error.message),
  );
}

/** @param {string} project @param {{id: string, partCount: number}} build @returns {Promise<HTMLElement>} */
async function figure(project, { id, partCount }) {
  const picture = await pictureFrom(`picture?${new URLSearchParams({ project, id })}`, `Views of ${id}`);
  return element(
    "figure",
    "",
    picture,
    element("figcaption", "", id, element("span", "quiet", counted(partCount, "part"))),
  );
}

/** Draws each headless window again after a call to it, and all the time while it plays. */
async function refreshViews() {
  const { instances, calls } = await request("activity");
  const drawn = new Map();
  for (const { id, placeName, mode } of instances.filter(({ headless }) => headless)) {
    const state = JSON.stringify([placeName, mode === "edit" ? calls.find(({ window }) => window === id) : Date.now()]);
    drawn.set(id, views.get(id));
    if (views.get(id)?.state === state) continue;
    const picture = await pictureFrom(`view?${new URLSearchParams({ window: id })}`, `View of ${placeName}`);
    const caption = element("figcaption", "", placeName, element("span", "quiet", mode));
    drawn.set(id, { state, figure: element("figure", "", picture, caption) });
  }
  views = drawn;
  const all = [...views.values()];
  show(
    "views",
    all.map(({ state }) => state),
    () => all.map(({ figure }) => figure),
  );
}

async function refreshBuilds() {
  const libraries = (await request("libraries")).filter(({ total, problem }) => total > 0 || problem);
  const drawn = new Map();
  const name = (project, build) => JSON.stringify([project, build]);
  // One at a time: drawing shares the hub with the agents' calls.
  for (const { project, builds } of libraries) {
    for (const build of builds)
      drawn.set(name(project, build), figures.get(name(project, build)) ?? (await figure(project, build)));
  }
  figures = drawn;
  show("builds", libraries, () => {
    if (libraries.length === 0) return [element("p", "quiet", "No builds are saved in the projects seen so far.")];
    return libraries.flatMap(({ project, builds, total, problem }) => [
      element("h3", "", project + (total > builds.length ? ` (newest ${builds.length} of ${total})` : "")),
      problem
        ? element("p", "bad", problem)
        : element("div", "gallery", ...builds.map((build) => figures.get(name(project, build)))),
    ]);
  });
}

/** @param {() => Promise<void>} refresh @param {number} milliseconds */
async function keepFresh(refresh, milliseconds) {
  const notice = document.getElementById("notice");
  try {
    if (!document.hidden) {
      await refresh();
      notice.hidden = true;
      document.querySelector("main").hidden = false;
    }
  } catch (error) {
    Object.assign(notice, { textContent: error.message, hidden: false });
  }
  setTimeout(() => keepFresh(refresh, milliseconds), document.hidden ? ACTIVITY_MILLISECONDS : milliseconds);
}

// A browser may hand a new link to the tab that is already open.
addEventListener("hashchange", () => location.reload());
const ticket = location.hash.slice(1);
if (ticket) {
  history.replaceState(null, "", "/");
  await request("key", "POST", ticket).then(
    ({ key }) => sessionStorage.setItem("key", key),
    () => sessionStorage.removeItem("key"),
  );
}
await keepFresh(refreshActivity, ACTIVITY_MILLISECONDS);
keepFresh(refreshViews, VIEW_MILLISECONDS);
await keepFresh(refreshBuilds, LIBRARY_MILLISECONDS);
