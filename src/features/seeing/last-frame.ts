import { DEVICES, type DeviceName, PICTURED_SERVICES } from "../../contract/devices.ts";
import { messageOf } from "../../contract/errors.ts";
import type { Image } from "../../contract/operation.ts";
import type { LastFrame, SceneQuery } from "../../contract/seeing.ts";
import { askEngine } from "../../hub/transport/engine.ts";
import type { Scene } from "../../render/scene/item.ts";
import { wantedProperties } from "../../render/scene/properties.ts";
import { isFlat, toPicture } from "./captured-frame.ts";
import { drawScene } from "./drawing.ts";
import { fromPlugin, hasScreen, type Where } from "./scenes.ts";

type Last = typeof LastFrame.static | undefined;

const PICTURE_PIXELS = 1024;

/** Gets ready for a picture of a test's end. Returns what the plugin is to bring back, if anything. */
export async function expectLastFrame(where: Where, target: string): Promise<typeof SceneQuery.static | undefined> {
  const { engine } = where.window;
  if (!engine || hasScreen(where)) return { services: PICTURED_SERVICES, properties: wantedProperties() };
  await askEngine(engine, where.home, { action: "keepLastFrame", source: target });
  return undefined;
}

async function pictureOf(
  last: Last,
  where: Where,
  device?: DeviceName,
): Promise<{ image: typeof Image.static; drawn?: true }> {
  if (last?.frame && !isFlat(last.frame)) return { image: toPicture(last.frame, PICTURE_PIXELS) };
  const { engine } = where.window;
  const scene = last?.scene
    ? fromPlugin(last.scene)
    : engine && !hasScreen(where) && (await askEngine<Scene>(engine, where.home, { action: "lastFrame" }));
  if (!scene) throw new Error("The test ended before its last frame could be read.");
  if (device) scene.screen = DEVICES[device];
  return { image: (await drawScene({ scene, maxSize: PICTURE_PIXELS })).image, drawn: true };
}

/** A test's verdict matters more than its picture, so a failure here is only a note. */
export async function withLastFrame<Run extends { note?: string }>(
  run: Run,
  last: Last,
  where: Where,
  device?: DeviceName,
): Promise<Run> {
  try {
    return { ...run, ...(await pictureOf(last, where, device)) };
  } catch (thrown) {
    return { ...run, note: `${run.note ?? ""} There is no picture: ${messageOf(thrown)}`.trim() };
  }
}

/** For a test that did not run, so that later ones do not keep a frame for it. */
export async function forgetLastFrame(where: Where): Promise<void> {
  const { engine } = where.window;
  if (engine && !hasScreen(where)) await askEngine(engine, where.home, { action: "lastFrame" }).catch(() => {});
}
