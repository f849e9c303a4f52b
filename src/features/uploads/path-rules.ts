import { homedir } from "node:os";
import { isAbsolute } from "node:path";
import picomatch from "picomatch";
import { Failure } from "../../contract/errors.ts";
import { isInside, realPath } from "../../system/files.ts";
import { EDIT_AND_SIGN, type Policy } from "./policy.ts";

const ENV_FILES = [".env*", "*.env"];

const slashed = (path: string): string => path.replaceAll("\\", "/").normalize();

/** A policy's pattern with `~` spelt out, forward slashes, and no slash at its end. */
export const expanded = (pattern: string): string =>
  slashed(pattern.replace(/^~(?=$|[\\/])/, () => homedir())).replace(/(?<=[^/:])\/+$/, "");

/** Parentheses stay plain text, as in `Game (old)`. As a group they would match another folder, and miss this one. */
export function globMatcher(glob: string, dot: boolean): (path: string) => boolean {
  const plain = slashed(glob).replace(/[()|]/g, "[$&]");
  const matches = picomatch(plain, { nocase: true, nonegate: true, windows: false, dot });
  return (path) => matches(slashed(path));
}

function isUnderRoot(root: string, path: string): boolean {
  // Links in a root are not followed: whoever can write there could otherwise point it anywhere.
  const pattern = expanded(root);
  return (isAbsolute(pattern) && isInside(pattern, path.normalize())) || globMatcher(pattern, true)(path);
}

function isDenied(glob: string, paths: string[]): boolean {
  const pattern = expanded(glob);
  const patterns = isAbsolute(pattern) ? [pattern, realPath(pattern)] : [`**/${pattern.replace(/^\.\//, "")}`];
  return patterns.flatMap((denied) => [denied, `${denied}/**`]).some((denied) => paths.some(globMatcher(denied, true)));
}

/** `path` is real. `typed` is how the caller spelt it, which must not be denied either. */
export function checkPath(policy: Policy, home: string, path: string, typed: string): void {
  const refused = (why: string, hint: string): Failure => new Failure("policy_refused", `${path} ${why}.`, hint);
  // A line break would slip past globs, and could forge lines in what the person is asked.
  if (/[\p{Cc}\p{Zl}\p{Zp}]/u.test(path)) throw refused("has a control character in its path", "Rename it.");
  if (isInside(realPath(home), path)) {
    throw refused("is in the config folder of rbx-studio-mcp", "No policy allows files from there.");
  }
  if (ENV_FILES.some((glob) => [path, typed].some(globMatcher(`**/${glob}`, true)))) {
    throw refused("is a .env file", "No policy allows those.");
  }
  const denial = policy.deny_globs.find((glob) => isDenied(glob, [path, typed]));
  if (denial) throw refused(`is denied by "${denial}" in the upload policy's deny_globs`, EDIT_AND_SIGN);
  if (!policy.allowed_roots.some((root) => isUnderRoot(root, path))) {
    const roots = policy.allowed_roots.join(", ") || "none";
    throw refused(`is outside the upload policy's allowed_roots (${roots})`, EDIT_AND_SIGN);
  }
}
