import type { AssetInfo } from "../../contract/cloud.ts";
import { Failure } from "../../contract/errors.ts";
import { operationIdIn, operationPath, outcomeOf, type RawOperation } from "../../open-cloud/assets.ts";
import type { OpenCloud } from "../../open-cloud/client.ts";
import type { Clock } from "../../open-cloud/clock.ts";
import { backOffMilliseconds, CloudError, unexpected } from "../../open-cloud/errors.ts";
import { CONTENT_TYPES, TYPE_RULES } from "./asset-types.ts";
import type { CheckedFile } from "./files.ts";
import type { Destination } from "./plans.ts";

const POLL_MILLISECONDS = 60_000;
const LONGEST_QUOTA_WAIT_MILLISECONDS = 120_000;
const FIRST_PAUSE_MILLISECONDS = 250;
const LONGEST_PAUSE_MILLISECONDS = 2000;
const SEND_MILLISECONDS = 120_000;
const SLOWEST_BYTES_PER_MILLISECOND = 50;

/** Sends the bytes, once. Resolves with the operation's id and its first state. */
export async function startUpload(
  cloud: OpenCloud,
  { creator, updates }: Destination,
  file: CheckedFile,
  bytes: Uint8Array<ArrayBuffer>,
): Promise<[string, RawOperation]> {
  const { type, displayName, description, format } = file;
  const creationContext = {
    creator: creator.groupId ? { groupId: Number(creator.groupId) } : { userId: Number(creator.userId) },
    // Roblox refuses an upload that costs more than this, so no fee is paid that the plan did not show.
    expectedPrice: TYPE_RULES[type].feeRobux,
  };
  const identity = updates ? { assetId: updates } : { displayName, description };
  const body = new FormData();
  body.set("request", JSON.stringify({ assetType: type, ...identity, creationContext }));
  body.set("fileContent", new File([bytes], `asset.${format}`, { type: CONTENT_TYPES[format] }));
  const operation = await cloud.once<RawOperation>(updates ? `/assets/v1/assets/${updates}` : "/assets/v1/assets", {
    method: updates ? "PATCH" : "POST",
    body,
    timeoutMilliseconds: SEND_MILLISECONDS + Math.ceil(bytes.length / SLOWEST_BYTES_PER_MILLISECOND),
  });
  const id = operationIdIn(operation.path);
  if (!id) throw unexpected(JSON.stringify(operation));
  return [id, operation];
}

/** Polls until the operation has made an asset or been refused. Throws if neither is known in time. */
export async function followOperation(
  cloud: OpenCloud,
  clock: Clock,
  id: string,
  first?: RawOperation,
): Promise<AssetInfo | CloudError> {
  let deadline = clock.now() + POLL_MILLISECONDS;
  const latest = deadline + LONGEST_QUOTA_WAIT_MILLISECONDS;
  let answer = first?.response || first?.error || first?.status ? first : undefined;
  for (let polls = 1; ; polls++) {
    let pause = Math.min(FIRST_PAUSE_MILLISECONDS * polls, LONGEST_PAUSE_MILLISECONDS);
    let trouble = "";
    try {
      const outcome = outcomeOf(answer ?? (await cloud.once(operationPath(id))));
      if (outcome) return outcome;
    } catch (thrown) {
      if (!(thrown instanceof CloudError && thrown.traits.temporary)) throw thrown;
      pause = backOffMilliseconds(thrown, polls);
      trouble = ` ${thrown.message}`;
      // Waiting for the quota is no sign that the operation is stuck.
      if (thrown.traits.retryAfterSeconds) deadline = Math.min(deadline + pause, latest);
    }
    answer = undefined;
    if (clock.now() + pause > deadline) {
      throw new Failure("timeout", `It had not ended within ${POLL_MILLISECONDS / 1000} s.${trouble}`, "");
    }
    await clock.sleep(pause);
  }
}
