// The package's default entry is UMD, whose requires a bundler cannot follow.
import {
  findNodeAtLocation,
  type Node,
  type ParseError,
  type ParseOptions,
  parse,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser/lib/esm/main.js";
import { type Format, isTable, lineEnding, splice, type Table } from "./format.ts";

/** JSON with comments. The library's own `modify` reformats neighbouring lines and drops comments, so it only parses. */
export function jsonFormat(options: ParseOptions): Format {
  return { parse: (text) => parseJson(text, options), set };
}

function parseJson(text: string, options: ParseOptions): Table {
  const errors: ParseError[] = [];
  const value: unknown = parse(text, errors, { ...options, allowEmptyContent: true });
  const [first] = errors;
  if (first) {
    const before = text.slice(0, first.offset);
    const cause =
      /^[}\]]/.test(text.slice(first.offset)) && before.trimEnd().endsWith(",")
        ? "a comma before the closing bracket"
        : printParseErrorCode(first.error)
            .replace(/\B[A-Z]/g, " $&")
            .toLowerCase()
            .replace("invalid comment token", "a comment, which its client cannot read,");
    throw new SyntaxError(`${cause} on line ${before.split("\n").length}`);
  }
  if (value === undefined) return {};
  if (!isTable(value)) throw new SyntaxError("it does not hold a JSON object");
  return value;
}

function set(text: string, path: string[], value: unknown): string {
  const root = parseTree(text);
  if (!root) return set(`${text.trim() ? text + lineEnding(text) : ""}{}${lineEnding(text)}`, path, value);
  const existing = findNodeAtLocation(root, path);
  const object = findNodeAtLocation(root, path.slice(0, -1)) as Node;
  if (value === undefined) return remove(text, object, existing?.parent as Node);

  const lineBreak = lineEnding(text);
  const step = indentOf(text, root.children?.[0]) || "  ";
  const last = object.children?.at(-1);
  const neighbour = existing?.parent ?? last;
  const indent = neighbour ? indentOf(text, neighbour) : lineIndent(text, object) + step;
  const written =
    indent === undefined
      ? JSON.stringify(value)
      : JSON.stringify(value, null, step).replaceAll("\n", lineBreak + indent);
  if (existing) return splice(text, existing.offset, endOf(existing), written);

  const close = endOf(object) - 1;
  const contentEnd = text.slice(0, close).trimEnd().length;
  const property = `${JSON.stringify(path.at(-1))}: ${written}`;
  const gap = text.slice(contentEnd, close);
  const lead =
    indent === undefined && !gap.includes("\n") ? " " : lineBreak + (indent ?? lineIndent(text, neighbour ?? object));
  if (!last) {
    return splice(text, contentEnd, close, lead + property + lineBreak + lineIndent(text, object));
  }
  if (commaAfter(text, last) !== undefined) return splice(text, contentEnd, contentEnd, `${lead}${property},`);
  return splice(splice(text, contentEnd, contentEnd, lead + property), endOf(last), endOf(last), ",");
}

function remove(text: string, object: Node, property: Node): string {
  const siblings = object.children as Node[];
  const previous = siblings[siblings.indexOf(property) - 1];
  const following = commaAfter(text, property);
  const result = following === undefined ? text : splice(text, following, following + 1);
  const start = text.slice(0, property.offset).trimEnd().length;
  const end = endOf(property);
  if (start === object.offset + 1 && /^\s*}/.test(result.slice(end))) {
    return splice(result, start, result.indexOf("}", end));
  }
  // A line break must stay where something else follows on the line: it may be what ends a comment.
  const keepsBreak = text.slice(start, property.offset).includes("\n") && !/^[ \t]*\r?\n/.test(result.slice(end));
  const removed = splice(result, keepsBreak ? property.offset : start, end);
  const preceding = following === undefined && previous ? commaAfter(text, previous) : undefined;
  return preceding === undefined ? removed : splice(removed, preceding, preceding + 1);
}

const endOf = (node: Node): number => node.offset + node.length;

function commaAfter(text: string, node: Node): number | undefined {
  const blank = /(?:\s|\/\/.*|\/\*[\s\S]*?\*\/)*/y;
  blank.lastIndex = endOf(node);
  blank.test(text);
  return text[blank.lastIndex] === "," ? blank.lastIndex : undefined;
}

function lineBefore(text: string, node: Node): string {
  return text.slice(text.lastIndexOf("\n", node.offset) + 1, node.offset);
}

function lineIndent(text: string, node: Node): string {
  return /^[ \t]*/.exec(lineBefore(text, node))?.[0] ?? "";
}

/** Undefined where the node does not start its line. */
function indentOf(text: string, node: Node | undefined): string | undefined {
  const before = node && lineBefore(text, node);
  return before?.trim() === "" ? before : undefined;
}
