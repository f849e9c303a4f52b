import { timingSafeEqual } from "node:crypto";
import { existsSync, readFileSync } from "node:fs";
import { isAbsolute, join } from "node:path";
import { type Static, Type } from "@sinclair/typebox";
import { Value, type ValueError, ValueErrorType } from "@sinclair/typebox/value";
import { secret, sign } from "../../config/secrets.ts";
import { Failure, messageOf } from "../../contract/errors.ts";
import { jsonIn } from "../../contract/json.ts";
import { nearestHint } from "../../contract/nearest.ts";
import { fields } from "../../contract/operation.ts";
import { ASSET_TYPES, MOST_BATCH_FILES } from "../../contract/uploads.ts";
import { writeAtomically } from "../../system/files.ts";

const KEY_FILE = "upload-policy.key";
const SIGN = "run `rbx-studio-mcp policy sign` in a terminal";
export const EDIT_AND_SIGN = `To allow it, the user must edit the upload policy and ${SIGN}.`;

const Id = Type.Union([
  Type.Integer({ minimum: 1, maximum: Number.MAX_SAFE_INTEGER }),
  Type.String({ pattern: "^[1-9][0-9]{0,14}$" }),
]);

const PLACE_ACTIONS = ["save", "publish", "execute"] as const;
export type PlaceAction = (typeof PLACE_ACTIONS)[number];

const Place = fields({
  universeId: Id,
  placeId: Id,
  allow: Type.Array(
    Type.Union(
      PLACE_ACTIONS.map((action) => Type.Literal(action)),
      { expected: `one of ${PLACE_ACTIONS.join(", ")}` },
    ),
  ),
});

const Written = Type.Partial(
  fields({
    enabled: Type.Boolean(),
    allowed_roots: Type.Array(Type.String({ minLength: 1 })),
    deny_globs: Type.Array(Type.String({ minLength: 1 })),
    allowed_asset_types: Type.Array(
      Type.Union(
        ASSET_TYPES.map((type) => Type.Literal(type)),
        { expected: `one of ${ASSET_TYPES.join(", ")}` },
      ),
    ),
    max_bytes: Type.Union([Type.Integer({ minimum: 1 }), Type.Null()], { expected: "a number of bytes, or null" }),
    creators: Type.Record(
      Type.String(),
      Type.Union([fields({ userId: Id }), fields({ groupId: Id })], {
        expected: '{"userId": 123} or {"groupId": 123}',
      }),
    ),
    default_creator: Type.Union([Type.String(), Type.Null()], { expected: "an alias from creators, or null" }),
    allow_unlisted_creators: Type.Boolean(),
    rate_limit_per_minute: Type.Integer({ minimum: 1, maximum: 600 }),
    max_batch_files: Type.Integer({ minimum: 1, maximum: MOST_BATCH_FILES }),
    places: Type.Record(Type.String(), Place),
  }),
);

export type Policy = Required<Static<typeof Written>>;

export const DEFAULT_POLICY: Policy = {
  enabled: false,
  allowed_roots: [],
  deny_globs: [],
  allowed_asset_types: ASSET_TYPES.filter((type) => type !== "Video"),
  max_bytes: null,
  creators: {},
  default_creator: null,
  allow_unlisted_creators: false,
  rate_limit_per_minute: 10,
  max_batch_files: 25,
  places: {},
};

export const policyPath = (home: string): string => join(home, "upload-policy.json");
const signaturePath = (home: string): string => join(home, "upload-policy.sig");

export function readPolicyBytes(home: string): Uint8Array {
  const path = policyPath(home);
  if (existsSync(path)) return readFileSync(path);
  throw new Failure(
    "policy_refused",
    `Uploads are off: there is no upload policy at ${path}.`,
    `The user must run \`rbx-studio-mcp policy init\`, edit that file, and ${SIGN}.`,
  );
}

export function parsePolicy(bytes: Uint8Array, home: string): Policy {
  const invalid = (problem: string): Failure =>
    new Failure(
      "policy_refused",
      `${policyPath(home)} is invalid: ${problem}`,
      `The user must correct it and ${SIGN}.`,
    );
  let written: unknown;
  try {
    written = jsonIn(bytes);
  } catch (thrown) {
    throw invalid(`it is not JSON saved as UTF-8 (${messageOf(thrown)}). In paths, write / or \\\\ for \\.`);
  }
  const error = Value.Errors(Written, written).First();
  if (error) throw invalid(problemOf(error));
  const policy: Policy = { ...DEFAULT_POLICY, ...(written as Static<typeof Written>) };
  const { default_creator: alias, creators } = policy;
  if (alias !== null && !Object.hasOwn(creators, alias)) {
    throw invalid(`default_creator "${alias}" is not in creators. ${nearestHint(alias, Object.keys(creators))}`);
  }
  // An alias becomes part of file names and of commands that people are shown.
  const odd = Object.keys(policy.places).find((name) => !/^\w[\w-]{0,49}$/.test(name));
  if (odd !== undefined)
    throw invalid(`places has the alias ${JSON.stringify(odd)}. Use up to 50 letters, digits, _ and -.`);
  const relative = policy.allowed_roots.find((root) => !isAbsolute(root) && !/^(~|\*\*)([\\/]|$)/.test(root));
  if (relative) throw invalid(`allowed_roots holds "${relative}", which must be absolute, or start with ~/ or **/.`);
  const padded = [...policy.allowed_roots, ...policy.deny_globs].find((glob) => /^[\s!]|\s$|\p{Cc}/u.test(glob));
  if (padded) {
    throw invalid(`${JSON.stringify(padded)} starts with !, has a space at one end, or holds a control character.`);
  }
  return policy;
}

function problemOf({ type, path, schema, message }: ValueError): string {
  const field = path.slice(1) || "the top level";
  if (type === ValueErrorType.ObjectAdditionalProperties) {
    return `"${field}" is not a field. ${nearestHint(field.split("/").at(-1) as string, Object.keys(schema.properties))}`;
  }
  return `${field}: ${schema.expected ? `Expected ${schema.expected}` : message}.`;
}

const signatureOf = (home: string, bytes: Uint8Array): string => sign(secret(home, KEY_FILE), bytes);

/** Signs `bytes`, not whatever the file holds by now: they are what the person was shown. */
export function signPolicy(home: string, bytes: Uint8Array): Promise<void> {
  return writeAtomically(signaturePath(home), `${signatureOf(home, bytes)}\n`, 0o600);
}

/** The policy in force, read afresh. Throws unless it is valid, enabled and signed. */
export function loadPolicy(home: string): Policy {
  const bytes = readPolicyBytes(home);
  const policy = parsePolicy(bytes, home);
  const off = (state: string, step: string): Failure =>
    new Failure(
      "policy_refused",
      `Uploads are off: ${policyPath(home)} ${state}.`,
      `The user must ${step} and ${SIGN}.`,
    );
  if (!policy.enabled) throw off("is disabled", 'set "enabled" to true');
  if (!existsSync(signaturePath(home)) || !existsSync(join(home, KEY_FILE))) throw off("is not signed", "review it");
  const found = Buffer.from(readFileSync(signaturePath(home), "utf8").trim());
  const expected = Buffer.from(signatureOf(home, bytes));
  if (found.length !== expected.length || !timingSafeEqual(found, expected)) {
    throw off("was changed after it was signed", "review it");
  }
  return policy;
}
