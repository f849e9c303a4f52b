import { type Check, type CheckRequest, checkUi } from "./check/index.ts";
import { drawPicture, type Picture, type PictureRequest } from "./picture.ts";

export type SceneJob = { picture: PictureRequest } | { check: CheckRequest };

/** What the hub's drawing thread runs. */
export function runSceneJob(job: SceneJob): Promise<Picture> | Check {
  return "picture" in job ? drawPicture(job.picture) : checkUi(job.check);
}
