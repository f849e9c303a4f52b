import { announcePause } from "../pace";
import { asFailure, fail } from "../portable/failure";
import { contains, sha256, toHex } from "../portable/text";
import { isEdit } from "../settings";
import { pathOf } from "./ids";

export type AnyScript = Script | ModuleScript;

const ScriptEditorService = game.GetService("ScriptEditorService");

/** Assigning Source fails from here on; the editor's API does not. */
export const LONGEST_ASSIGNED_SOURCE = 199_999;

export function isScript(instance: Instance): instance is AnyScript {
  return instance.IsA("Script") || instance.IsA("ModuleScript");
}

/** The scripts at or under an instance. The engine finds them far sooner than a walk would. */
export function scriptsIn(root: Instance): AnyScript[] {
  return [root, ...root.QueryDescendants("LuaSourceContainer")].filter(isScript);
}

export function asScript(instance: Instance): AnyScript {
  if (isScript(instance)) return instance;
  return fail("invalid_argument", `${pathOf(instance)} is a ${instance.ClassName}, not a script.`, "Name a script.");
}

/** Studio throws on a carriage return under Live Scripting, so scripts are read and written without any. */
export function withLineFeeds(text: string): string {
  return contains(text, "\r") ? text.gsub("\r\n?", "\n")[0] : text;
}

/** The text that the editor shows, which may be newer than Source. */
export function sourceOf(container: AnyScript): string {
  const isInEditor = isEdit && container.IsDescendantOf(game);
  return withLineFeeds(isInEditor ? ScriptEditorService.GetEditorSource(container) : container.Source);
}

/** The scripts whose editor text is not yet in Source, and so is missing from a clone or an export. */
export function draftsIn(root: Instance): AnyScript[] {
  return scriptsIn(root).filter((each) => !sameText(sourceOf(each), each.Source));
}

export function revisionOf(source: string): string {
  return toHex(sha256(source).sub(1, 6));
}

/** The editor may change line endings. */
function sameText(a: string, b: string): boolean {
  return a === b || withLineFeeds(a) === withLineFeeds(b);
}

/** Writes through the editor, and only if the text is still `expected`: a person may be typing. */
export function replaceSource(container: AnyScript, expected: string, source: string): void {
  let overtaken = false;
  announcePause();
  const [ok, thrown] = pcall(() =>
    ScriptEditorService.UpdateSourceAsync(container, (current: string) => {
      overtaken = !sameText(current, expected);
      return overtaken ? undefined : withLineFeeds(source);
    }),
  );
  if (overtaken) fail("conflict", `${pathOf(container)} changed while it was being edited.`, "Read it again.");
  if (ok && sameText(sourceOf(container), source)) return;
  const reason = ok ? "The text did not change." : asFailure(thrown).message;
  fail(
    "failed",
    `Studio did not take the text of ${pathOf(container)}: ${reason}`,
    "Is it in a package, or locked by a teammate?",
  );
}

/** Code that was read from a file saved on Windows can start with a byte order mark, which Luau refuses. */
export function withoutBom(code: string): string {
  return code.gsub(`^${utf8.char(0xfeff)}`, "")[0];
}

/** Compiles without running. Errors start with `name:LINE:`. Only the edit DataModel has loadstring. */
export function compile(source: string, name: string, partial?: object): Callback {
  const [chunk, problem] = loadstring(source, "=code");
  if (chunk) return chunk;
  const [line, reason] = tostring(problem).match(":(%d+): (.*)");
  const message = line === undefined ? `${name}: ${problem}` : `${name}:${line}: ${reason}`;
  return fail("compile_error", message, "Fix that line. Nothing was changed.", partial);
}
