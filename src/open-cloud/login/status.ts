import { Failure } from "../../contract/errors.ts";
import { readTokens } from "./tokens.ts";

/** What is stored, for `doctor`. It asks Roblox nothing. */
export async function loginStatus(home: string): Promise<{ ok: boolean; detail: string; fix?: string }> {
  try {
    const tokens = readTokens(home);
    if (!tokens) {
      return {
        ok: false,
        detail: "No Roblox login is stored.",
        fix: "To upload, call roblox_login or set ROBLOX_API_KEY.",
      };
    }
    const name = tokens.username ? ` (${tokens.username})` : "";
    return { ok: true, detail: `A login is stored for user ${tokens.user_id}${name} at ${tokens.address}.` };
  } catch (thrown) {
    const { message, hint } = Failure.from(thrown);
    return { ok: false, detail: message, fix: hint };
  }
}
