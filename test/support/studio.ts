import { join } from "node:path";
import type { Quirks } from "../../src/headless/session/quirks.ts";
import type { OutputLine } from "../../src/headless/session/window.ts";
import { type TestHub, until } from "./hub.ts";
import { suiteQuirks } from "./quirks.ts";

export interface StudioOptions {
  /** A place or model file. The default is the one of small-place.ts. */
  file?: string;
  placeId?: number | string;
  name?: string;
  /** Names of files in test/standins, whose README describes them and their switches. */
  standIns?: string[];
  switches?: Record<string, unknown>;
  quirks?: Partial<Quirks>;
  /** As `--assets`. */
  assets?: string;
  /** The default is our built plugin. With null there is none. */
  plugin?: Uint8Array | null;
  /** Sends the plugin's traffic to this loopback port in place of the hub's, for a proxy that injects faults. */
  via?: number;
  waitForWindow?: boolean;
}

export type TestStudio = Awaited<ReturnType<typeof openStudio>>;

/** Opens a headless window in a process of its own, against a hub from `startHub`. */
export async function openStudio(
  hub: TestHub,
  { plugin, waitForWindow = plugin !== null, ...options }: StudioOptions = {},
) {
  if (plugin === undefined) plugin = await (await import("../../src/install/plugin-file.ts")).pluginFile(hub);
  const waiting = new Map<number, PromiseWithResolvers<string>>();
  let lastId = 0;
  const child = Bun.spawn([process.execPath, join(import.meta.dir, "studio-process.ts")], {
    env: hub.env,
    stdio: ["ignore", "inherit", "inherit"],
    ipc({ line, id, result, error }) {
      if (line) {
        studio.lines.push(line);
        studio.output.push(line.text);
      } else if (error === undefined) waiting.get(id)?.resolve(result);
      else waiting.get(id)?.reject(new Error(error));
      waiting.delete(id);
    },
  });
  child.exited.then(() => {
    for (const { reject } of waiting.values()) reject(new Error("The window's process has ended."));
  });
  async function ask(name: string, ...args: unknown[]): Promise<string> {
    const answer = Promise.withResolvers<string>();
    child.send({ id: ++lastId, name, args });
    waiting.set(lastId, answer);
    return answer.promise;
  }

  const studio = {
    id: "",
    pid: child.pid,
    /** The text of each Output line so far, from every DataModel. */
    output: [] as string[],
    lines: [] as OutputLine[],
    /** Runs Luau in the command bar of `edit`, `server`, `client` or `client-N`, and gives back its first result. */
    person: async (source: string, target = "edit") => JSON.parse(await ask("person", source, target)),
    /** Moves the window's clock on. */
    skip: (seconds: number) => ask("skip", seconds),
    /** Runs the window's clock fast until `waited` settles, so that a test does not sit out the plugin's timeouts. */
    async hurry<Value>(waited: Promise<Value>, secondsAtOnce = 1): Promise<Value> {
      const timer = setInterval(() => studio.skip(secondsAtOnce).catch(() => {}), 100);
      return waited.finally(() => clearInterval(timer));
    },
    /** Waits until the hub lists the window, and updates `id`. */
    async connected(): Promise<string> {
      studio.id = await until(() => ask("windowId")).catch(() => {
        throw new Error(`The plugin did not connect. Output:\n${studio.output.join("\n")}`);
      });
      return studio.id;
    },
    /** Replaces the plugin's file. Playtests load it from now on, and edit does at `studio.reloadPlugin()`. */
    setPlugin: (file: Uint8Array) => ask("setPlugin", file),
    async close(): Promise<void> {
      if (child.exitCode === null && child.signalCode === null) await ask("close");
      await studio.kill();
    },
    async kill(): Promise<void> {
      child.kill("SIGKILL");
      await child.exited;
    },
  };
  try {
    await ask("open", {
      standIns: [],
      switches: {},
      placeId: 0,
      ...options,
      quirks: { ...suiteQuirks, ...options.quirks },
      plugin: plugin ?? undefined,
    });
    if (waitForWindow) await studio.connected();
  } catch (error) {
    await studio.kill();
    throw error;
  }
  return studio;
}
