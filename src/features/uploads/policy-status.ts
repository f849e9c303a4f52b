import { isAbsolute, resolve } from "node:path";
import picomatch from "picomatch";
import { Failure } from "../../contract/errors.ts";
import { realPath } from "../../system/files.ts";
import { VIDEO_FEE_ROBUX } from "./asset-types.ts";
import { creatorName } from "./creators.ts";
import { expanded } from "./path-rules.ts";
import type { PlaceAction } from "./policy.ts";
import { loadPolicy, type Policy, policyPath } from "./policy.ts";

/** Whether uploads are allowed at all, for `doctor`. */
export async function policyStatus(home: string): Promise<{ ok: boolean; detail: string; fix?: string }> {
  try {
    loadPolicy(home);
    return { ok: true, detail: `${policyPath(home)} is enabled and signed.` };
  } catch (thrown) {
    const { message, hint } = Failure.from(thrown);
    return { ok: false, detail: message, fix: hint };
  }
}

/** What a policy allows, for a person to read. */
export function describePolicy(policy: Policy): string {
  if (!policy.enabled) return "The policy is disabled: it allows no upload.";
  const creators = Object.entries(policy.creators).map(
    ([alias, creator]) =>
      `${creatorName(creator)} as ${quoted(alias)}${alias === policy.default_creator ? " (default)" : ""}`,
  );
  const rows: [string, string[]][] = [
    ["Files under", policy.allowed_roots.map(describeRoot)],
    ["Except", [...policy.deny_globs.map(quoted), ".env files and the config folder"]],
    [
      "Types",
      policy.allowed_asset_types.map((type) => (type === "Video" ? `Video, at ${VIDEO_FEE_ROBUX} ROBUX EACH` : type)),
    ],
    ["Size", [policy.max_bytes ? `at most ${policy.max_bytes} bytes` : "up to the limit for each type"]],
    ["Creators", [...creators, ...(policy.allow_unlisted_creators ? ["ANY OTHER user or group"] : [])]],
    ["Pace", [`${policy.rate_limit_per_minute} uploads a minute`, `${policy.max_batch_files} files a batch`]],
  ];
  const lines = rows.map(
    ([label, values]) =>
      `  ${label.padEnd(13)}${values.join(`\n${" ".repeat(15)}`) || "NONE, so nothing can be uploaded"}`,
  );
  const places = Object.entries(policy.places).map(([alias, { universeId, placeId, allow }]) => {
    const actions = ["download it and read its servers' logs", ...allow.map((action) => PLACE_ACTIONS[action])];
    return `With place ${placeId} of universe ${universeId}, as ${quoted(alias)}, agents may:\n  ${actions.join("\n  ")}`;
  });
  return ["Agents may upload:", ...lines, ...places].join("\n");
}

const PLACE_ACTIONS: Record<PlaceAction, string> = {
  save: "save new versions",
  publish: "PUBLISH TO PLAYERS",
  execute: "RUN ANY CODE in it, with the game's REAL DATA STORES",
};

/** An agent may have written the file, so nothing in it may move the cursor or reorder the text. */
function quoted(text: string): string {
  return `"${text.replace(/[\p{Cc}\p{Cf}]/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`)}"`;
}

function describeRoot(root: string): string {
  const { base } = picomatch.scan(expanded(root));
  if (!isAbsolute(base) || realPath(base).toLowerCase() === resolve(base).toLowerCase()) return quoted(root);
  return `${quoted(root)} goes through a link and matches nothing: its real folder is ${quoted(realPath(base))}`;
}
