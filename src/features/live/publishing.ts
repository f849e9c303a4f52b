import pLimit from "p-limit";
import { Failure, messageOf } from "../../contract/errors.ts";
import type { PublishPlan, PublishResult, publishPlace } from "../../contract/live.ts";
import type { InputOf, OutputOf } from "../../contract/operation.ts";
import type { Confirmation } from "../../contract/uploads.ts";
import type { HubCall } from "../../hub/calls/context.ts";
import { CloudError } from "../../open-cloud/errors.ts";
import { ROBLOX_ADDRESS } from "../../open-cloud/login/address.ts";
import { type CloudPlace, downloadVersion, newestVersion, placeName, sendVersion } from "../../open-cloud/places.ts";
import { identify } from "../../rbxm/identify.ts";
import { ThreadPool } from "../../system/thread-pool.ts";
import { AppendLog } from "../uploads/append-log.ts";
import { sha256 } from "../uploads/files.ts";
import { PLAN_MILLISECONDS } from "../uploads/plans.ts";
import { latestVersion } from "./download.ts";
import type { Access, Gate } from "./gate.ts";
import type { Preview, PreviewJob } from "./preview.ts";
import { type Source, sourceAt, sourceInWindow } from "./source.ts";

interface Plan {
  shown: typeof PublishPlan.static;
  alias: string;
  place: CloudPlace;
  address: string;
  publish: boolean;
  source: Source;
  sha256: string;
}

const previews = new ThreadPool<PreviewJob, Preview>("previewPublishing");

/** Plans new versions of places, and sends those that are confirmed. Plans end with the hub. */
export class Publishing {
  /** A place has one plan at a time, by PlaceId. */
  private readonly plans = new Map<string, Plan>();
  /** Otherwise two sends could each find the destination unchanged. */
  private readonly inTurn = pLimit(1);

  constructor(private readonly gate: Gate) {}

  handle(input: InputOf<typeof publishPlace>, call: HubCall): Promise<OutputOf<typeof publishPlace>> {
    const { place, path, window, publish, planId, confirm, confirmPhrase } = input;
    if (planId !== undefined && confirm !== undefined && confirmPhrase !== undefined) {
      const plan = this.pending(planId);
      if ((place ?? plan.alias) === plan.alias && (publish ?? plan.publish) === plan.publish)
        return this.confirm(plan, { planId, confirm, confirmPhrase }, call);
      throw new Failure(
        "invalid_argument",
        `That plan is: ${plan.shown.confirmPhrase}.`,
        "Leave out place and publish, or plan again.",
      );
    }
    if (
      place === undefined ||
      (path === undefined) === (window === undefined) ||
      (planId ?? confirmPhrase) !== undefined
    ) {
      throw new Failure(
        "invalid_argument",
        "publish_place takes two calls, and this is neither.",
        "First give place, with path or window. Then give planId, confirm and confirmPhrase.",
      );
    }
    const access = this.gate.open(call, place, publish ? "publish" : "save");
    return (path === undefined ? sourceInWindow(window as string, call) : sourceAt(path, call)).then((source) =>
      this.plan(access, source, publish === true),
    );
  }

  private pending(id: string): Plan {
    const plan = this.plans
      .values()
      .find(({ shown }) => shown.planId === id && Date.parse(shown.expiresAt) > this.gate.clock.now());
    if (plan) return plan;
    throw new Failure(
      "not_found",
      `No plan ${id} is pending. A plan ends when it is used, after 10 minutes, when its place is planned again, or with the hub.`,
      "Plan again.",
    );
  }

  private discard(plan: Plan): void {
    const key = String(plan.place.placeId);
    if (this.plans.get(key) === plan) this.plans.delete(key);
  }

  private async plan(access: Access, source: Source, publish: boolean): Promise<Plan["shown"]> {
    const { alias, place, cloud, audit } = access;
    const [name, latest] = await Promise.all([placeName(cloud, place), latestVersion(access)]);
    const before = await downloadVersion(cloud, place, latest).catch((thrown) => messageOf(thrown));
    const preview = await previews.run({ name: source.description, before, after: source.bytes });
    const warnings = [
      publish && "Players get this version in every server that starts from now on.",
      ...preview.warnings,
      source.note,
      (source.placeId ?? "0") !== "0" &&
        source.placeId !== place.placeId &&
        `That window shows PlaceId ${source.placeId}, which is another place.`,
      cloud.address !== ROBLOX_ADDRESS && `This goes to ${cloud.address}, not to Roblox's own address.`,
    ].filter((warning) => typeof warning === "string");
    const hash = sha256(source.bytes);
    const shown = {
      planId: crypto.randomUUID(),
      confirmPhrase: `${publish ? "PUBLISH" : "SAVE"} place ${place.placeId} over version ${latest} sha:${hash.slice(0, 8)}`,
      expiresAt: new Date(this.gate.clock.now() + PLAN_MILLISECONDS).toISOString(),
      destination: `${JSON.stringify(name)} (place ${place.placeId} of universe ${place.universeId})`,
      latestVersion: latest,
      source: source.description,
      bytes: source.bytes.length,
      changes: preview.changes,
      warnings,
    };
    const plan: Plan = { shown, alias, place, address: cloud.address, publish, source, sha256: hash };
    audit.append(eventOf(plan, "planned", { source: source.description, latest_version: latest }));
    this.plans.set(String(place.placeId), plan);
    setTimeout(() => this.discard(plan), PLAN_MILLISECONDS).unref();
    return shown;
  }

  private async confirm(
    plan: Plan,
    { confirm, confirmPhrase }: Confirmation,
    call: HubCall,
  ): Promise<typeof PublishResult.static> {
    const deny = (thrown: unknown): never => {
      this.discard(plan);
      new AppendLog(call.home, "upload-audit.jsonl", this.gate.clock).tryAppend(
        eventOf(plan, "denied", { reason: messageOf(thrown) }),
      );
      const { code, message, hint } = Failure.from(thrown);
      throw new Failure(code, `${message} Nothing was sent, and the plan is discarded.`, hint);
    };
    if (!confirm) deny(new Failure("cancelled", "confirm is false.", "To send it after all, plan again."));
    if (confirmPhrase !== plan.shown.confirmPhrase)
      deny(new Failure("forbidden", "The confirmPhrase is wrong.", "Plan again, and give the new phrase exactly."));
    const agrees = call.askPerson(questionOf(plan));
    if (agrees === false) deny(new Failure("forbidden", "The user declined.", "Do not plan it again unless they ask."));
    this.discard(plan);
    return this.inTurn(async () => {
      const [access, previousVersion] = await this.checkUnchanged(plan, call).catch(deny);
      access.audit.append(
        eventOf(plan, "sending", { address: plan.address, client: call.caller.client, person_asked: agrees === true }),
      );
      return send(plan, access, previousVersion);
    });
  }

  /** Returns the way to the place, and the version to go back to. */
  private async checkUnchanged(plan: Plan, call: HubCall): Promise<[Access, number | undefined]> {
    const { alias, publish, source, shown } = plan;
    const access = this.gate.open(call, alias, publish ? "publish" : "save");
    const changed = (message: string, hint = "Plan again."): Failure => new Failure("conflict", message, hint);
    if (!Bun.deepEquals(access.place, plan.place)) throw changed(`The policy now gives "${alias}" to another place.`);
    if (access.cloud.address !== plan.address)
      throw changed(`The plan was made for ${plan.address}, not ${access.cloud.address}.`);
    if (source.file && sha256((await sourceAt(source.file, call)).bytes) !== plan.sha256)
      throw changed(`${source.file} changed after it was planned.`);
    const previous = publish ? await newestVersion(access.cloud, access.place, "published") : shown.latestVersion;
    const latest = await latestVersion(access);
    if (latest !== shown.latestVersion) {
      throw changed(
        `Someone saved version ${latest} after the plan was made against version ${shown.latestVersion}.`,
        "Plan again, and read what the new diff would take away.",
      );
    }
    access.checkAgain();
    call.signal.throwIfAborted();
    return [access, previous];
  }
}

async function send(
  plan: Plan,
  { cloud, audit }: Access,
  previousVersion: number | undefined,
): Promise<typeof PublishResult.static> {
  const { alias, place, publish, source, shown } = plan;
  const type = identify(source.bytes) === "xml" ? "application/xml" : "application/octet-stream";
  const version = await sendVersion(
    cloud,
    place,
    new Blob([source.bytes as Uint8Array<ArrayBuffer>], { type }),
    publish,
  ).catch((thrown) => {
    const isUnknown = thrown instanceof CloudError && thrown.traits.uncertain;
    audit.tryAppend(eventOf(plan, isUnknown ? "unknown" : "failed", { error: messageOf(thrown) }));
    if (!isUnknown) throw thrown;
    const hint = `It was not sent again. Plan again: a latest version above ${shown.latestVersion} with no differences means that it arrived.`;
    throw new Failure("outcome_unknown", `It is not known whether Roblox took the place. ${messageOf(thrown)}`, hint);
  });
  const auditWarning = audit.tryAppend(eventOf(plan, "finished", { version, previous_version: previousVersion }));
  const goBack =
    previousVersion &&
    `rbx-studio-mcp download ${alias} --place-version ${previousVersion} --output old.rbxl, then rbx-studio-mcp publish ${alias} old.rbxl${publish ? " --live" : ""}. Or restore it in the place's Version History.`;
  return { version, published: publish, previousVersion, goBack: goBack || undefined, auditWarning };
}

function eventOf({ shown, place, publish, sha256 }: Plan, what: string, details: object): object {
  return { event: `place_${what}`, plan_id: shown.planId, place_id: place.placeId, publish, sha256, ...details };
}

/** Made from the plan alone, so that an agent cannot word it. */
function questionOf({ shown, publish }: Plan): string {
  const action = publish
    ? `Publish to the players of ${shown.destination}?`
    : `Save a new version of ${shown.destination}?`;
  return [
    action,
    `From ${shown.source}.`,
    ...shown.warnings,
    `Against version ${shown.latestVersion}: ${shown.changes}`,
  ].join("\n");
}
