import { foldCase } from "../../contract/case.ts";
import { Failure } from "../../contract/errors.ts";
import type { InputOf, OutputOf } from "../../contract/operation.ts";
import { type editScripts, listSources } from "../../contract/scripts.ts";
import type { WindowCall } from "../../hub/calls/context.ts";

type Input = Required<InputOf<typeof editScripts>>;

const withLineFeeds = (text: string): string => text.replaceAll("\r\n", "\n");

/** One edit for each script that holds the text. */
export async function editsFor(
  { oldText, newText, root }: Input["replace"],
  call: WindowCall,
): Promise<Input["edits"]> {
  const sought = withLineFeeds(oldText);
  const containing = foldCase(sought.split("\n")[0]);
  const edits: Input["edits"] = [];
  let cursor: string | undefined;
  do {
    const page: OutputOf<typeof listSources> = await call.read(listSources, {
      root,
      query: oldText,
      containing,
      cursor,
    });
    for (const { path, source } of page.scripts) {
      if (withLineFeeds(source).includes(sought)) edits.push({ path, oldText, newText, replaceAll: true });
    }
    cursor = page.cursor;
  } while (cursor !== undefined);
  if (edits.length > 0) return edits;
  throw new Failure(
    "not_found",
    `oldText does not occur in any script${root ? ` under ${root}` : ""}.`,
    "Case counts. Look with search_scripts.",
  );
}
