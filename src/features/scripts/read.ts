import { Failure } from "../../contract/errors.ts";
import type { InputOf, OutputOf } from "../../contract/operation.ts";
import { type readScript, readSource } from "../../contract/scripts.ts";
import type { WindowCall } from "../../hub/calls/context.ts";
import { Ownership } from "../rojo/ownership.ts";

export async function read(
  { path, startLine, endLine = Number.POSITIVE_INFINITY }: InputOf<typeof readScript>,
  call: WindowCall,
): Promise<OutputOf<typeof readScript>> {
  const [{ names, source, ...script }, rojo] = await Promise.all([call.read(readSource, { path }), Ownership.of(call)]);
  const lines = source.match(/[^\n]*\n|[^\n]+/g) ?? [];
  if (startLine > Math.max(1, Math.min(lines.length, endLine))) {
    const message = `${script.path} has ${lines.length} lines, and the range starts at ${startLine}.`;
    throw new Failure("invalid_argument", message, "Give a startLine inside the script and no later than endLine.");
  }
  return {
    ...script,
    file: rojo?.fileOf(names),
    totalLines: lines.length,
    startLine,
    endLine: Math.min(endLine, lines.length),
    source: lines.slice(startLine - 1, endLine).join(""),
  };
}
