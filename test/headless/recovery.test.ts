import { expect, test } from "bun:test";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PlaceFile } from "../../src/headless/files/place-file.ts";
import { ServedWindow } from "../../src/headless/session/served-window.ts";
import { allInstances, readRobloxFile } from "../../src/rbxm/index.ts";
import { startHub } from "../support/hub.ts";

const namesIn = (path) => allInstances(readRobloxFile(readFileSync(path)).roots).map(({ name }) => name);

test("an edit made in the same turn as a save still counts as unsaved", async () => {
  const hub = await startHub({ start: false });
  const session = await ServedWindow.open(new PlaceFile(undefined), hub, { placeId: 0, onOutput() {}, onCrash() {} });
  try {
    const path = join(hub.project, "game.rbxl");
    const edit = `Instance.new("Folder", workspace).Name = "Late"`;
    const saving = session.saver.save(path);
    // The save asks for its snapshot a microtask later, and the engine's turn comes after both.
    await Promise.resolve();
    await Promise.all([saving, session.window.edit.ask("runScript", "late", edit)]);
    expect(namesIn(path)).not.toContain("Late");
    expect(namesIn(await session.saver.keepEdits())).toContain("Late");
  } finally {
    await session.close();
    await hub.close();
  }
});

test("edits outlive a script that takes all the memory", async () => {
  const hub = await startHub({ start: false });
  const session = await ServedWindow.open(new PlaceFile(undefined), hub, { placeId: 0, onOutput() {}, onCrash() {} });
  try {
    const source = `for _ = 1, 20000 do Instance.new("Folder", workspace).Name = "Kept" end
      game.ScriptContext:SetTimeout(60)
      for _, size in { 2 ^ 26, 2 ^ 20, 2 ^ 12, 8 } do
        pcall(function() while true do _G.held = { _G.held, buffer.create(size) } end end)
      end`;
    await session.window.edit.ask("runScript", "greedy", source).catch(() => {});
    expect(namesIn(await session.saver.keepEdits()).filter((name) => name === "Kept")).toHaveLength(20000);
  } finally {
    await session.close();
    await hub.close();
  }
});
