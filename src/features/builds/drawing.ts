import type { Drawable, Sheet } from "../../render/sheet.ts";
import { ThreadPool } from "../../system/thread-pool.ts";

const pool = new ThreadPool<Drawable, Sheet>("drawBuild");

/** Draws on another thread, so that the hub goes on answering. */
export function drawBuild({ parts, finishes }: Drawable): Promise<Sheet> {
  return pool.run({ parts, finishes });
}
