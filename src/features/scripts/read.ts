import { Failure, invalid } from "../../contract/errors.ts";
import type { InputOf, OutputOf } from "../../contract/operation.ts";
import { type readScript, readSource } from "../../contract/scripts.ts";
import type { WindowCall } from "../../hub/calls/context.ts";
import { withNote } from "../analysis/aside.ts";
import { analyse } from "../analysis/session.ts";
import { type FileOf, scriptFiles } from "./script-files.ts";

type Input = InputOf<typeof readScript>;
type Page = Omit<OutputOf<typeof readScript>, "others">;

function pageOf({ names, source, ...script }: OutputOf<typeof readSource>, input: Input, fileOf: FileOf): Page {
  const { startLine, startColumn, endLine = Number.POSITIVE_INFINITY } = input;
  const lines = source.match(/[^\n]*\n|[^\n]+/g) ?? [];
  if (startLine > Math.max(1, Math.min(lines.length, endLine))) {
    const message = `${script.path} has ${lines.length} lines, and the range starts at ${startLine}.`;
    throw new Failure("invalid_argument", message, "Give a startLine inside the script and no later than endLine.");
  }
  const width = lines[startLine - 1]?.length ?? 0;
  if (startColumn !== undefined && startColumn > Math.max(1, width)) {
    throw invalid(`Line ${startLine} of ${script.path} ends before column ${startColumn}.`, "Leave out startColumn.");
  }
  return {
    ...script,
    ...fileOf(names),
    totalLines: lines.length,
    startLine,
    startColumn,
    endLine: Math.min(endLine, lines.length),
    source: lines
      .slice(startLine - 1, endLine)
      .join("")
      .slice((startColumn ?? 1) - 1),
  };
}

async function outlined(pages: Page[], texts: string[]): Promise<Page[]> {
  return (await analyse("functions", texts)).map(({ functions, problem }, index) => {
    const page = pages[index];
    const inRange = functions.filter(({ line }) => line >= page.startLine && line <= page.endLine);
    const outline = { ...page, source: "", functions: inRange };
    if (problem) return withNote(outline, `It has no outline, since it could not be parsed: ${problem}`);
    return inRange.length > 0 ? outline : withNote(outline, "It has no named functions.");
  });
}

export async function read(input: Input, call: WindowCall): Promise<OutputOf<typeof readScript>> {
  if ((input.path === undefined) === (input.paths === undefined)) {
    throw invalid("read_script takes either path or paths.", "Give one of the two.");
  }
  const paths = input.paths ?? [input.path as string];
  const [fileOf, ...scripts] = await Promise.all([
    scriptFiles(call),
    ...paths.map((path) => call.read(readSource, { path })),
  ]);
  const pages = scripts.map((script) => pageOf(script, input, fileOf));
  const [first, ...others] = input.outline
    ? await outlined(
        pages,
        scripts.map(({ source }) => source),
      )
    : pages;
  return others.length > 0 ? { ...first, others } : first;
}
