import { DEVICES, type DeviceName, PICTURED_SERVICES } from "../../contract/devices.ts";
import type { Scene } from "../../render/scene/item.ts";
import { writeAtomically } from "../../system/files.ts";
import type { HeadlessWindow } from "../session/window.ts";

export const PICTURE_EXTENSIONS = [".png"];

/** With no script of the caller's, a playtest gets a moment in which to spawn the player and show its GUIs. */
export const idleScript = (isPlaytest: boolean): string => (isPlaytest ? "task.wait(2)" : "");

/** Has a window simulate one of our devices from the start. */
export function simulatorStateFor(device: DeviceName | undefined): SimulatorState | undefined {
  return device && (device === "portrait" ? { id: "phone", isPortrait: true } : { id: device });
}

/** Draws a playtest's last frame, or else the place as it is in edit. */
export async function saveScreenshot(window: HeadlessWindow, path: string, isPlaytest: boolean): Promise<void> {
  const scene = isPlaytest
    ? ((await window.scenes.serve({ action: "lastFrame" })) as Scene)
    : await window.scene(window.edit, PICTURED_SERVICES);
  const { drawPicture } = await import("../../render/picture.ts");
  const { image } = await drawPicture({ scene, maxSize: DEVICES.console.width });
  await writeAtomically(path, Uint8Array.fromBase64(image.base64));
  console.error(`Drew ${path}`);
}
