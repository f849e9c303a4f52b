import { policyStatus } from "../features/uploads/policy-status.ts";
import type { Setup } from "../install/setup.ts";
import { loginStatus } from "../open-cloud/login/status.ts";
import { findRojo } from "../rojo/find.ts";
import { type Finding, note, ok } from "./finding.ts";

/** What only the Rojo and upload tools need. */
export async function checkExtras({ computer: { environment }, settings: { home } }: Setup): Promise<Finding[]> {
  const rojo = findRojo(environment.PATH ?? "");
  const login = environment.ROBLOX_API_KEY ? { ok: true, detail: "ROBLOX_API_KEY is set" } : await loginStatus(home);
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
