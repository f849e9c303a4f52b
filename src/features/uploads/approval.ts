import { Failure, messageOf } from "../../contract/errors.ts";
import type { Confirmation } from "../../contract/uploads.ts";
import type { OpenCloud } from "../../open-cloud/client.ts";
import { checkCreator, creatorName } from "./creators.ts";
import { readUnchanged } from "./files.ts";
import { checkBatchSize, updatableAsset } from "./planning.ts";
import { type Plan, phraseOf, summaryOf, willBeSent } from "./plans.ts";
import { loadPolicy } from "./policy.ts";
import { planEvent, type UploadCall, type UploadState } from "./upload-state.ts";

/** Uses up `plan`, and returns only if all of it may be sent. What a retry can cure leaves the plan pending. */
export async function approve(
  uploads: UploadState,
  plan: Plan,
  confirmation: Confirmation,
  cloud: OpenCloud,
  call: UploadCall,
): Promise<void> {
  const denyIfFails = async <Result>(check: () => Result): Promise<Awaited<Result>> => {
    try {
      return await check();
    } catch (thrown) {
      uploads.plans.discard(plan);
      uploads.audit.tryAppend(planEvent(plan, "denied", { reason: messageOf(thrown) }));
      const { code, message, hint } = Failure.from(thrown);
      throw new Failure(code, `${message} Nothing was sent, and the plan is discarded.`, hint);
    }
  };

  const policy = await denyIfFails(() => {
    checkConfirmation(plan, confirmation, cloud);
    return loadPolicy(uploads.home);
  });
  await cloud.credential();
  const sends = plan.files.some(willBeSent);
  const wait = plan.kind !== "batch" && sends ? uploads.history.waitFor(1, policy.rate_limit_per_minute) : 0;
  if (wait > 0) {
    throw new Failure(
      "rate_limited",
      `The upload policy's limit of ${policy.rate_limit_per_minute} uploads a minute is reached.`,
      `Your plan is kept. Confirm it again in ${Math.ceil(wait / 1000)} s.`,
    );
  }

  // A newer plan may have replaced this one while the token was refreshed.
  uploads.plans.get(plan.id, plan.kind);
  const personAgrees = sends ? call.askPerson(questionOf(plan)) : undefined;
  uploads.plans.discard(plan);
  await denyIfFails(async () => {
    if (personAgrees === false)
      throw new Failure("forbidden", "The user declined.", "Do not plan it again unless they ask.");
    checkCreator(policy, plan.creator);
    checkBatchSize(policy, plan.files.length);
    if (plan.updates) await checkOwnerUnchanged(cloud, plan.updates, plan);
    for (const file of plan.files) await readUnchanged(policy, uploads.home, file);
  });
  uploads.audit.append(
    planEvent(plan, "approved", { client: call.caller.client, person_asked: personAgrees === true }),
  );
}

function checkConfirmation(plan: Plan, { confirm, confirmPhrase }: Confirmation, { address }: OpenCloud): void {
  if (!confirm) throw new Failure("cancelled", "confirm is false.", "To upload after all, plan again.");
  if (confirmPhrase !== phraseOf(plan)) {
    throw new Failure("forbidden", "The confirmPhrase is wrong.", "Plan again, and give the new phrase exactly.");
  }
  if (address !== plan.address) {
    throw new Failure("conflict", `The plan was made for ${plan.address}, not ${address}.`, "Plan again.");
  }
}

async function checkOwnerUnchanged(cloud: OpenCloud, assetId: number, plan: Plan): Promise<void> {
  const owner = creatorName((await updatableAsset(cloud, assetId)).creator);
  if (owner !== creatorName(plan.creator))
    throw new Failure("conflict", `Asset ${assetId} now belongs to ${owner}.`, "Plan again.");
}

/** Made from the plan alone, so that an agent cannot word it. */
function questionOf(plan: Plan): string {
  const { creator, warnings } = summaryOf(plan);
  const files = plan.files.filter(willBeSent);
  const action = plan.updates
    ? `Replace the contents of asset ${plan.updates} of ${creator}?`
    : `Upload ${files.length === 1 ? "this file" : `these ${files.length} files`} to Roblox as ${creator}? It cannot be taken back.`;
  const lines = files.map(({ path, type, size, displayName, description }) => {
    const described = description && `, described as ${JSON.stringify(description)}`;
    return `${path}: ${type} ${JSON.stringify(displayName)}, ${size} bytes${described}`;
  });
  return [action, ...warnings, ...lines].join("\n");
}
