import type { Call, Input, Output } from "../../call";
import { pace } from "../../pace";
import { pathOf } from "../../place/ids";
import { resolve } from "../../place/resolver";
import { simulate, stopSimulating } from "../../playtest/simulator";
import { boundsOf, checkRendering, currentCamera } from "../../playtest/viewport";
import { asFailure, fail } from "../../portable/failure";
import { toBase64 } from "../../portable/text";
import { Pending, waitUntil } from "../../waiting";
import { inSource } from "./locating";

type View = Input<"capture_pixels">;

const CAPTURE_SECONDS = 5;
/** For Studio to draw a frame with the new camera or screen. */
const SETTLE_SECONDS = 0.1;
/** The most that an EditableImage is documented to handle. */
const TILE_PIXELS = 1024;

let capturing = false;

function wantedView({ path, position, lookAt }: View, camera: Camera): { eye: Vector3; focus: Vector3 } | undefined {
  const [eye, point] = [
    position && new Vector3(...(position as [0, 0, 0])),
    lookAt && new Vector3(...(lookAt as [0, 0, 0])),
  ];
  if (path === undefined) return eye && point && { eye, focus: point };
  const instance = resolve(path);
  const bounds = boundsOf(instance);
  if (!bounds) return fail("invalid_argument", `${pathOf(instance)} has no parts to frame.`, "Name a part or a model.");
  const distance = (bounds.size.Magnitude / 2 / math.sin(math.rad(camera.FieldOfView) / 2)) * 1.1;
  return { eye: eye ?? bounds.centre.add(new Vector3(1, 0.7, 1).Unit.mul(distance)), focus: point ?? bounds.centre };
}

function shoot(): string {
  const picture = new Pending<string>();
  game.GetService("CaptureService").CaptureScreenshot((id: string) => picture.settle(id));
  const id = picture.wait(1);
  if (id !== undefined) return id;
  checkRendering();
  return (
    picture.wait(CAPTURE_SECONDS) ??
    fail("timeout", "Studio did not deliver the picture.", "Bring it to the front and retry.")
  );
}

/** Captures this DataModel's view and puts the camera back. Returns an id that holds throughout the process. */
export function captureFrame(view: View): { id: string; viewport: number[] } {
  // Two at once would each put back the other's camera.
  if (!waitUntil(() => !capturing, 15)) fail("busy", "Another capture is still running.", "Try again.");
  const camera = currentCamera();
  capturing = true;
  const { CFrame: frame, Focus: focus, CameraType: cameraType } = camera;
  let [moved, simulating] = [false, false];
  try {
    if (view.screen) {
      simulate(view.screen);
      simulating = true;
      task.wait(SETTLE_SECONDS);
    }
    const wanted = wantedView(view, camera);
    if (wanted) {
      moved = true;
      camera.CameraType = Enum.CameraType.Scriptable;
      camera.CFrame = CFrame.lookAt(wanted.eye, wanted.focus);
      // Without Focus, the edit camera swings back to its old heading.
      camera.Focus = new CFrame(wanted.focus);
      task.wait(SETTLE_SECONDS);
    }
    // On a zoomed display the frame has more pixels than input and GUIs count.
    return { id: shoot(), viewport: [camera.ViewportSize.X, camera.ViewportSize.Y].map((side) => math.round(side)) };
  } finally {
    if (simulating) stopSimulating();
    capturing = false;
    if (moved) {
      camera.CFrame = frame;
      camera.Focus = focus;
      camera.CameraType = cameraType;
    }
  }
}

/** In a playtest only a client can capture, and only the edit copy can open the picture. */
export function capturePixels(view: View, call: Call): Output<"capture_pixels"> {
  const { id, viewport } = inSource(call, "capture_frame", view, () => captureFrame(view));
  const [ok, image] = pcall(() => game.GetService("AssetService").CreateEditableImageAsync(Content.fromUri(id)));
  if (!ok || image === undefined) {
    const hint =
      "Turn on Experience Settings → Security → Allow Mesh / Image APIs. Multiplayer clients cannot be captured.";
    return fail("failed", `The picture could not be opened: ${asFailure(image).message}`, hint);
  }
  try {
    const { X: width, Y: height } = image.Size;
    const tiles: Output<"capture_pixels">["tiles"] = [];
    for (let y = 0; y < height; y += TILE_PIXELS) {
      for (let x = 0; x < width; x += TILE_PIXELS) {
        const size = new Vector2(math.min(TILE_PIXELS, width - x), math.min(TILE_PIXELS, height - y));
        tiles.push({ x, y, width: size.X, rgba: toBase64(image.ReadPixelsBuffer(new Vector2(x, y), size)) });
        pace();
      }
    }
    return { width, height, viewport, tiles };
  } finally {
    image.Destroy();
  }
}
