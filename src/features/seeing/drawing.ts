import type { Check, CheckRequest } from "../../render/check/index.ts";
import type { SceneJob } from "../../render/job.ts";
import type { Picture, PictureRequest } from "../../render/picture.ts";
import { ThreadPool } from "../../system/thread-pool.ts";

// On another thread, so that the hub goes on answering.
const pool = new ThreadPool<SceneJob, unknown>("scene");

export const drawScene = (picture: PictureRequest): Promise<Picture> => pool.run({ picture }) as Promise<Picture>;

export const checkScene = (check: CheckRequest): Promise<Check> => pool.run({ check }) as Promise<Check>;

/** Says what in a drawing is not as Roblox would show it. */
export function placeholderNote({ placeholders: { meshes, images } }: Picture): string | undefined {
  const marks = [
    meshes > 0 && `hatched boxes stand for meshes (${meshes})`,
    images > 0 && `crosses stand for images (${images})`,
  ];
  return marks.some(Boolean) ? `In the drawing, ${marks.filter(Boolean).join(" and ")}.` : undefined;
}
