import type { Handlers } from "../../call";
import { capturePixels } from "./capture";
import { locateView, pathsAt } from "./locating";
import { readScene } from "./scene";

export const handlers: Handlers<"seeing"> = {
  locate_view: locateView,
  capture_pixels: capturePixels,
  read_scene: readScene,
  paths_at: pathsAt,
};
