import { expect, test } from "bun:test";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { allInstances, createFile, createInstance, readRobloxFile, writeBinary } from "../../src/rbxm/index.ts";
import { openHeadless } from "../support/headless.ts";
import { startHub } from "../support/hub.ts";

const ACTIONS = [
  "create",
  "create",
  "code",
  "delete",
  "delete",
  "undo",
  "undo",
  "page",
  "page",
  "page",
  "save",
  "force",
  "pull",
];
const action = fc.record({
  kind: fc.oneof({ arbitrary: fc.constantFrom(...ACTIONS), weight: 40 }, { arbitrary: fc.constant("kill"), weight: 1 }),
  client: fc.constantFrom("a", "b"),
  pick: fc.nat(),
});

const isItem = (name) => name.startsWith("Item");
const itemsIn = (path) =>
  allInstances(readRobloxFile(readFileSync(path)).roots)
    .map(({ name }) => name)
    .filter(isItem)
    .sort();
const writePlace = (path, names) =>
  writeFileSync(
    path,
    writeBinary(
      createFile([
        createInstance(
          "Workspace",
          "Workspace",
          {},
          names.map((name) => createInstance("Folder", name)),
        ),
      ]),
    ),
  );

/** Two callers at one window, beside a plain model of what the window, the file and each search should hold. */
async function play(hub, path, actions, tally) {
  let made = 0;
  const newName = () => `Item${++made}`;
  writePlace(path, Array.from({ length: 8 }, newName));
  let window = await openHeadless(hub, [path]);
  let items = itemsIn(path);
  let steps = [];
  let isPulled = false;
  const searches = {};
  const attempt = async (client, tool, input) =>
    (await hub.request(tool, { instance_id: window.id, ...input }, { headers: { "x-rbx-client": client } })).json();
  const write = async (client, tool, input, after) => {
    expect(await attempt(client, tool, input)).toMatchObject({ undoable: true });
    steps.push({ client, before: items });
    items = after.sort();
  };
  const perform = {
    create(client) {
      const name = newName();
      return write(
        client,
        "edit_instances",
        { steps: [{ action: "create", className: "Folder", name, parent: "Workspace" }] },
        [...items, name],
      );
    },
    code(client) {
      const name = newName();
      return write(client, "run_code", { code: `Instance.new("Folder", workspace).Name = "${name}"` }, [
        ...items,
        name,
      ]);
    },
    async delete(client, pick) {
      const name = items[pick % items.length];
      if (name)
        await write(
          client,
          "edit_instances",
          { steps: [{ action: "delete", path: `Workspace.${name}` }] },
          items.filter((other) => other !== name),
        );
    },
    async undo(client) {
      const isOwn = steps.at(-1)?.client === client;
      expect((await attempt(client, "undo", {})).action).toBe(isOwn ? "undone" : undefined);
      if (isOwn) items = steps.pop().before;
      tally[isOwn ? "undone" : "undoRefused"]++;
    },
    async page(client) {
      searches[client] ??= { listed: [], window: window.id };
      const search = searches[client];
      const page = await attempt(client, "find_instances", { name: "Item", limit: 4, cursor: search.cursor });
      if (search.window !== window.id) expect(page.error.message).toContain("stale");
      else search.listed.push(...page.instances.map(({ path }) => path.split(".").at(-1)));
      search.cursor = page.cursor;
      if (page.cursor) return;
      delete searches[client];
      if (page.error) return;
      // What undo brings back behind a search's last walk was not there throughout.
      expect(search.listed).toEqual(expect.arrayContaining(search.throughout ?? items));
      expect(new Set(search.listed).size).toBe(search.listed.length);
      tally.searched++;
    },
    async save(client, _pick, force = undefined) {
      const onDisk = itemsIn(path);
      const saved = await attempt(client, "save_place", { force });
      expect(saved.error?.code).toBe(isPulled && !force ? "conflict" : undefined);
      expect(itemsIn(path)).toEqual(saved.error ? onDisk : items);
      if (!saved.error && !Bun.deepEquals(onDisk, items)) expect(itemsIn(saved.backup)).toEqual(onDisk);
      isPulled &&= Boolean(saved.error);
      tally[saved.error ? "saveRefused" : "saved"]++;
    },
    force: (client) => perform.save(client, 0, true),
    pull() {
      writePlace(path, [...itemsIn(path), newName()]);
      isPulled = true;
    },
    async kill() {
      await window.stop("SIGKILL");
      window = await openHeadless(hub, [path]);
      [items, steps, isPulled] = [itemsIn(path), [], false];
      tally.killed++;
    },
  };
  try {
    for (const { kind, client, pick } of actions) {
      await perform[kind](client, pick);
      const { instances } = await window.call("find_instances", { name: "Item", limit: 1000 });
      expect(instances.map(({ path }) => path.split(".").at(-1)).sort()).toEqual(items);
      for (const search of Object.values(searches))
        search.throughout = (search.throughout ?? items).filter((name) => items.includes(name));
    }
  } finally {
    await window.stop("SIGKILL");
  }
}

test("writes, undos, pages, saves, pulls and kills from two callers lose nothing and misreport nothing", async () => {
  const hub = await startHub();
  const tally = { undone: 0, undoRefused: 0, searched: 0, saved: 0, saveRefused: 0, killed: 0 };
  try {
    const actions = fc.array(action, { minLength: 80, maxLength: 80 });
    const property = fc.asyncProperty(actions, (drawn) => play(hub, join(hub.project, "game.rbxl"), drawn, tally));
    await fc.assert(property, { seed: 13, numRuns: 6, endOnFailure: true });
  } finally {
    await hub.close();
  }
  expect(Math.min(...Object.values(tally))).toBeGreaterThan(2);
});
