import { plainScreen } from "../../contract/devices.ts";
import { type Address, pathsAt, readScene, type SceneAnswer } from "../../contract/seeing.ts";
import type { WindowCall } from "../../hub/calls/context.ts";
import { askEngine } from "../../hub/transport/engine.ts";
import type { Scene, SceneRow } from "../../render/scene/item.ts";
import { wantedProperties } from "../../render/scene/properties.ts";

export type Where = Pick<WindowCall, "window" | "home">;

/** A window with a screen of its own is read through its plugin, and any other through its engine, which is quicker. */
export const hasScreen = ({ window }: Where): boolean => window.capabilities.includes("capture");

export function fromPlugin({ rows, localPlayer, viewport }: typeof SceneAnswer.static): Scene {
  const [width, height] = viewport;
  // A viewport that has never shown is one pixel wide.
  const screen = width > 1 && height > 1 ? plainScreen(width, height) : plainScreen(1280, 720);
  return { rows: rows as SceneRow[], localPlayer, screen };
}

export async function sceneIn(call: WindowCall, source: string, wanted: string[], subject?: Address): Promise<Scene> {
  const services = [...new Set([...wanted, ...(subject ? [subject[0].name] : [])])];
  const { engine } = call.window;
  if (engine && !hasScreen(call)) return askEngine(engine, call.home, { action: "scene", source, services });
  return fromPlugin(await call.read(readScene, { source, services, properties: wantedProperties() }));
}

/** The plugin prints the paths, since only it knows in which order they count siblings of one name. */
export async function pathsOf(call: WindowCall, source: string, addresses: Address[]): Promise<Map<Address, string>> {
  if (addresses.length === 0) return new Map();
  const { paths } = await call.read(pathsAt, { source, addresses });
  return new Map(addresses.map((address, index) => [address, paths[index]]));
}
