import type { Caller } from "../../../contract/caller.ts";
import { listCheckpoints, reviewPlace } from "../../../contract/checkpoints.ts";
import type { PageHub } from "../status-data.ts";
import script from "./review.browser.js" with { type: "file" };
import style from "./review.css" with { type: "file" };

export const REVIEW_FILES = { script, style };

/** A window's checkpoints and, if it has any, what has changed since one of them. */
export async function reviewData(hub: PageHub, caller: Caller, query: URLSearchParams): Promise<object> {
  const instance_id = query.get("window") ?? undefined;
  const listed = (await hub.call(
    listCheckpoints.name,
    { instance_id },
    caller,
  )) as typeof listCheckpoints.output.static;
  if (listed.checkpoints.length === 0) return listed;
  const review = await hub.call(reviewPlace.name, { instance_id, since: query.get("since") ?? undefined }, caller);
  return { ...listed, review };
}
