import { Failure } from "../contract/errors.ts";
import { ConfigDocument, type ConfigFile } from "./config/document.ts";
import { isTable, type Table, valueAt } from "./config/format.ts";
import {
  ENTRY_NAME,
  ENTRY_NAMES,
  entryToPaste,
  isTurnedOff,
  type Launch,
  type Listed,
  launches,
  listedServers,
  pointAt,
  urlOf,
} from "./entry.ts";
import { carriedVariables, isThisProduct, oldServerOf } from "./old-servers.ts";
import { type ChangedEntry, updateReceipt } from "./receipt.ts";
import { launchOf, type Setup, type Step } from "./setup.ts";

interface Edit {
  document: ConfigDocument;
  name: string;
  madeSection: boolean;
  entries: ChangedEntry[];
  actions: string[];
  displaces: boolean;
}

/** Adds this program to one client, in place of the servers that it replaces. */
export function register(setup: Setup, file: ConfigFile, keepOld: boolean): Step {
  const withEntry = (thrown: unknown) => withEntryToPaste(thrown, file, launchOf(setup));
  try {
    const { document, name, actions, displaces } = edit(setup, file, keepOld);
    const caveat = isTurnedOff(document.get([file.section, name]));
    if (caveat) actions.push(`${name} is turned off, so turn it on in the client's settings`);
    const summary = `${file.client}: ${actions.join("; ") || "up to date"} (${file.path})`;
    if (!document.changed) return { summary, caveat };
    // The client may rewrite its file while the question is open, so the edit is made afresh.
    const apply = async () => save(setup, edit(setup, file, keepOld));
    return { summary, caveat, displaces, apply: () => apply().catch((thrown) => Promise.reject(withEntry(thrown))) };
  } catch (thrown) {
    return { summary: `${file.client}: cannot be edited (${file.path})`, problem: withEntry(thrown) };
  }
}

export function withEntryToPaste(thrown: unknown, file: ConfigFile, launch: Launch): Failure {
  const { code, message, hint } = Failure.from(thrown);
  // Pasted beside the server that has its name, the entry would break the file.
  const byHand = code === "conflict" ? "" : ` Or add this to it by hand:\n${entryToPaste(file, launch)}`;
  return new Failure(code, message, hint + byHand);
}

/** The entries that start a server which this one replaces, each with that server's name. */
export function oldEntries(setup: Setup, document: ConfigDocument): (Listed & { server: string })[] {
  const launch = launchOf(setup);
  return listedServers(document).flatMap((listed) => {
    const server = launches(listed.entry, launch) ? undefined : oldServerOf(listed.entry, setup.computer);
    return server ? [{ ...listed, server }] : [];
  });
}

/** The name that our entry has or gets in a file: never that of a server which stays. */
export function entryNameIn(setup: Setup, document: ConfigDocument, keepOld: boolean, names = ENTRY_NAMES): string {
  const { computer, settings } = setup;
  const { path, section } = document.file;
  const holders = names.map((name) => ({ name, entry: document.get([section, name]) }));
  const isOurs = (entry: Table) => launches(entry, launchOf(setup)) || isThisProduct(entry, computer, settings.port);
  const chosen =
    holders.find(({ entry }) => isTable(entry) && isOurs(entry)) ??
    holders.find(({ entry }) => !isTable(entry) || (!keepOld && oldServerOf(entry, computer)));
  if (chosen) return chosen.name;
  const hint = "Give one of them another name, then run this again.";
  throw new Failure("conflict", `${names.join(" and ")} in ${path} are other servers.`, hint);
}

/** Removes an old entry, and gives our entry beside it the credentials that it held. */
export function retire(document: ConfigDocument, { path, entry }: Listed, name: string, launch: Launch): void {
  const ours = [...path.slice(0, -1), name];
  const carried = Object.entries(carriedVariables(entry)).filter(([name]) => !document.get([...ours, "env", name]));
  if (carried.length > 0)
    pointAt(document, ours, { ...launch, env: { ...launch.env, ...Object.fromEntries(carried) } });
  document.set(path, undefined);
}

function edit(setup: Setup, file: ConfigFile, keepOld: boolean): Edit {
  const document = new ConfigDocument(file);
  const launch = launchOf(setup);
  const madeSection = document.get([file.section]) === undefined;
  const before = listedServers(document);
  const old = oldEntries(setup, document);
  const name = entryNameIn(setup, document, keepOld);
  const main = [file.section, name];
  const actions: string[] = [];

  const existing = document.get(main);
  const taken = old.find(({ path }) => Bun.deepEquals(path, main));
  if (taken) actions.push(`take over "${name}", which is ${taken.server}`);
  const reachesHubOverHttp = !taken && urlOf(existing) !== undefined;
  if (!reachesHubOverHttp) pointAt(document, main, launch);
  if (document.changed && !taken) actions.push(`${existing ? "update" : "add"} ${name}`);
  if (!existing && name !== ENTRY_NAME) actions.push(`keep the other server named ${ENTRY_NAME}`);
  if (document.hasBom) {
    document.dropBom();
    actions.push("remove the byte order mark");
  }

  for (const listed of old.filter(({ path }) => !Bun.deepEquals(path, main))) {
    const { path, entry, server } = listed;
    const label = `"${path.at(-1)}"${path.length > 2 ? ` of ${path[1]}` : ""}, which is ${server}`;
    if (keepOld) {
      actions.push(`keep ${label}`);
    } else if (path.at(-1) === name || valueAt(entry, ["env", "RBX_PLACE_ID"]) !== undefined) {
      // Removing a pinned entry would free its agent to reach other places.
      pointAt(document, path, launch);
      actions.push(`take over ${label}`);
    } else {
      retire(document, listed, name, launch);
      actions.push(`set aside ${label}`);
    }
  }
  return {
    document,
    name,
    madeSection,
    entries: changes(before, document, launch),
    actions,
    displaces: old.length > 0 && !keepOld,
  };
}

function changes(before: Listed[], document: ConfigDocument, launch: Launch): ChangedEntry[] {
  const earlier = new Map(before.map(({ path, entry }) => [JSON.stringify(path), entry]));
  const removed = before.filter(({ path }) => !document.get(path)).map(({ path, entry }) => ({ path, before: entry }));
  const ours = listedServers(document)
    .map(({ path, entry }) => ({ path, entry, before: earlier.get(JSON.stringify(path)) }))
    .filter(({ entry, before }) => launches(entry, launch) && !launches(before, launch))
    .map(({ path, before }) => ({ path, command: launch.command, before }));
  return [...removed, ...ours];
}

async function save(
  { settings: { home } }: Setup,
  { document, madeSection, entries }: Edit,
): Promise<string | undefined> {
  const { file } = document;
  await updateReceipt(home, ({ configs }) => {
    let config = configs.find((known) => known.file.path === file.path);
    if (!config) {
      config = { file, madeFile: !document.existed, madeSection, entries: [] };
      configs.push(config);
    }
    for (const change of entries) {
      const known = config.entries.find(({ path }) => Bun.deepEquals(path, change.path));
      if (!known) config.entries.push(change);
      // An entry that an earlier install wrote is not something to put back.
      else if (known.command && valueAt(change.before, ["command"]) === known.command) known.command = change.command;
      else Object.assign(known, { command: change.command, before: change.before ?? known.before });
    }
  });
  const backup = await document.save(home);
  return backup && `Backup: ${backup}`;
}
