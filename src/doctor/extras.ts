import { readCredentials } from "../config/credentials.ts";
import { Failure } from "../contract/errors.ts";
import { policyStatus } from "../features/uploads/policy-status.ts";
import type { Setup } from "../install/setup.ts";
import { loginStatus } from "../open-cloud/login/status.ts";
import { findRojo } from "../rojo/find.ts";
import { type Finding, note, ok } from "./finding.ts";

/** What only the Rojo and upload tools need. */
export async function checkExtras({ computer: { environment }, settings: { home } }: Setup): Promise<Finding[]> {
  const rojo = findRojo(environment.PATH ?? "");
  const login = keyStatus(environment.ROBLOX_API_KEY, home) ?? (await loginStatus(home));
  const described = (subject: string, status: { ok: boolean; detail: string; fix?: string }): Finding =>
    status.ok ? ok(subject, status.detail) : note(subject, status.detail, status.fix);
  return [
    rojo
      ? ok("Rojo", rojo)
      : note("Rojo", "Not found. Only the Rojo tools need it.", "Install it from https://rojo.space."),
    described("Login", login),
    described("Upload policy", await policyStatus(home)),
  ];
}

function keyStatus(own: string | undefined, home: string): { ok: boolean; detail: string; fix?: string } | undefined {
  if (own) return { ok: true, detail: "ROBLOX_API_KEY is set" };
  try {
    return readCredentials(home).apiKey ? { ok: true, detail: "An API key is stored" } : undefined;
  } catch (thrown) {
    const { message, hint } = Failure.from(thrown);
    return { ok: false, detail: message, fix: hint };
  }
}
