import { foldCase } from "../../contract/case.ts";
import { Failure, messageOf } from "../../contract/errors.ts";
import type { InputOf, OutputOf } from "../../contract/operation.ts";
import { listSources, type searchScripts } from "../../contract/scripts.ts";
import type { WindowCall } from "../../hub/calls/context.ts";
import { scriptFiles } from "./script-files.ts";

type Input = InputOf<typeof searchScripts>;
type Output = OutputOf<typeof searchScripts>;
/** The column of the first match in a line, or -1. */
type Matcher = (line: string) => number;

const LONGEST_LINE = 240;
/** Leaves room under the MCP cap, so that a page is never cut and its cursor skips nothing. */
const PAGE_CHARACTERS = 17_000;
const SEARCH_MILLISECONDS = 20_000;

export async function search(input: Input, call: WindowCall): Promise<Output> {
  const { query, regex, root, context, limit } = input;
  const [columnIn, fileOf] = await Promise.all([matcherFor(input), scriptFiles(call)]);
  const filter = { root, query, containing: regex ? undefined : foldCase(query) };
  const until = Date.now() + SEARCH_MILLISECONDS;
  const matches: Output["matches"] = [];
  let characters = 0;
  const [resumeAt, resumeLine, resumeHash] = input.cursor?.split(":") ?? [];
  let isLaterCall = resumeAt !== undefined;
  let cursor: string | undefined = resumeAt;
  do {
    const page: (typeof listSources)["output"]["static"] = await call.read(listSources, {
      ...filter,
      cursor,
      isLaterCall,
    });
    isLaterCall = false;
    for (const { path, names, source, cursor: position } of page.scripts) {
      const lines = source.split(/\r?\n/);
      const near = (from: number, to: number) => lines.slice(Math.max(0, from), to).map((line) => clip(line, 0));
      // An edit shifts the lines, so a script that changed since the last page is read from its start.
      const isResumed = position === resumeAt && hashOf(source) === resumeHash;
      for (let index = isResumed ? Number(resumeLine) || 0 : 0; index < lines.length; index++) {
        const column = columnIn(lines[index]);
        if (column < 0) continue;
        if (matches.length >= limit || characters > PAGE_CHARACTERS) {
          return { matches, cursor: `${position}:${index}:${hashOf(source)}` };
        }
        const around = context > 0 && {
          before: near(index - context, index),
          after: near(index + 1, index + 1 + context),
        };
        const match = { path, ...fileOf(names), line: index + 1, text: clip(lines[index], column), ...around };
        characters += JSON.stringify(match).length;
        matches.push(match);
      }
    }
    cursor = page.cursor;
  } while (cursor !== undefined && Date.now() < until);
  return { matches, cursor };
}

function hashOf(source: string): string {
  return Bun.hash.xxHash32(source).toString(36);
}

async function matcherFor({ query, regex, caseSensitive }: Input): Promise<Matcher> {
  if (query.includes("\n")) {
    throw new Failure("invalid_argument", "The query spans several lines.", "Search for one line of it, with context.");
  }
  if (!regex) {
    const folded = foldCase(query);
    return caseSensitive ? (line) => line.indexOf(query) : (line) => foldCase(line).indexOf(folded);
  }
  // RE2 takes linear time, so no pattern can hang the hub for other agents.
  const { RE2JS } = await import("re2js");
  try {
    const pattern = RE2JS.compile(query, caseSensitive ? 0 : RE2JS.CASE_INSENSITIVE);
    return (line) => {
      const matcher = pattern.matcher(line);
      return matcher.find() ? matcher.start() : -1;
    };
  } catch (error) {
    const hint = "Use RE2 syntax, which has no look-around or back-references, or leave out regex for plain text.";
    throw new Failure("invalid_argument", `The query is not a regular expression: ${messageOf(error)}`, hint);
  }
}

function clip(line: string, column: number): string {
  if (line.length <= LONGEST_LINE) return line;
  const start = Math.max(0, column - LONGEST_LINE / 4);
  const end = start + LONGEST_LINE;
  return `${start > 0 ? "…" : ""}${line.slice(start, end).toWellFormed()}${end < line.length ? "…" : ""}`;
}
