import { Failure } from "../../contract/errors.ts";
import { nearestHint } from "../../contract/nearest.ts";
import { OpenCloud } from "../../open-cloud/client.ts";
import type { Clock } from "../../open-cloud/clock.ts";
import { LuauTasks } from "../../open-cloud/luau-tasks.ts";
import type { CloudPlace } from "../../open-cloud/places.ts";
import { RateLimit } from "../../open-cloud/rate-limit.ts";
import { SERVER_READS_PER_MINUTE } from "../../open-cloud/server-logs.ts";
import { AppendLog } from "../uploads/append-log.ts";
import { EDIT_AND_SIGN, loadPolicy, type PlaceAction } from "../uploads/policy.ts";
import type { UploadCall } from "../uploads/upload-state.ts";

/** What one key may ask of Roblox, shared by all who use that key. */
interface Quotas {
  tasks: LuauTasks;
  serverReads: RateLimit;
}

/** One call's way to a place that the policy lists. */
export interface Access extends Quotas {
  alias: string;
  place: CloudPlace;
  cloud: OpenCloud;
  audit: AppendLog;
  /** Throws unless the policy, read afresh, still allows this call. */
  checkAgain(): void;
}

function allowedPlace(home: string, alias: string, action: PlaceAction | undefined): CloudPlace {
  const { places } = loadPolicy(home);
  if (!Object.hasOwn(places, alias)) {
    const known = Object.keys(places);
    const hint = `${known.length > 0 ? `${nearestHint(alias, known)} ` : ""}${EDIT_AND_SIGN}`;
    throw new Failure("policy_refused", `The policy's places do not list "${alias}".`, hint);
  }
  const { universeId, placeId, allow } = places[alias];
  if (action && !allow.includes(action))
    throw new Failure("policy_refused", `The policy does not allow ${action} for "${alias}".`, EDIT_AND_SIGN);
  return { universeId: String(universeId), placeId: String(placeId) };
}

/** Hands out access to places. Reading needs only that the policy lists the place. */
export class Gate {
  private readonly quotas = new Map<string, Quotas>();

  constructor(readonly clock: Clock) {}

  open(call: UploadCall, alias: string, action?: PlaceAction): Access {
    const place = allowedPlace(call.home, alias, action);
    if (!call.caller.apiKey) {
      throw new Failure(
        "login_required",
        "Roblox takes only an API key for this, not a login.",
        "Run `rbx-studio-mcp credentials set`, or set ROBLOX_API_KEY.",
      );
    }
    const { clock } = this;
    const cloud = new OpenCloud(call, clock);
    const quotas = this.quotas.getOrInsertComputed(Bun.SHA256.hash(cloud.address + call.caller.apiKey, "hex"), () => ({
      tasks: new LuauTasks(clock),
      serverReads: new RateLimit(SERVER_READS_PER_MINUTE, clock),
    }));
    const checkAgain = (): void => {
      if (Bun.deepEquals(allowedPlace(call.home, alias, action), place)) return;
      throw new Failure("conflict", `The policy now gives "${alias}" to another place.`, "Start again.");
    };
    return { ...quotas, alias, place, cloud, audit: new AppendLog(call.home, "upload-audit.jsonl", clock), checkAgain };
  }
}
