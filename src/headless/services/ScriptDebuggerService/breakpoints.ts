// Which lines stop. A script and its clones share their breakpoints, and are known by their name and text.

import * as chunks from "../../luau/chunks";
import * as host from "../../luau/host";
import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";

export interface Breakpoint {
  isEnabled: boolean;
  condition?: string;
  logMessage?: string;
  continues: boolean;
}

const byScript = new Map<string, Map<number, Breakpoint>>();
/** A chunk with breakpoints in it must not be collected. */
const patched = new Map<Callback, { key: string; source: string }>();

const keyOf = (node: Node): string => `${node.name}\0${store.get(node, "Source")}`;

function patch(chunk: Callback, key: string): void {
  const lines = [...(byScript.get(key) ?? new Map<number, Breakpoint>())].map(([line]) => line);
  host.call("setBreakLines", chunks.addressOf(chunk), lines);
  if (lines.isEmpty()) patched.delete(chunk);
}

function adopt(node: Node): void {
  if (!node.chunk || byScript.isEmpty() || !byScript.has(keyOf(node))) return;
  patched.set(node.chunk, { key: keyOf(node), source: debug.info(node.chunk, "s")[0] });
  patch(node.chunk, keyOf(node));
}
chunks.listeners.push(adopt);

function repatch(): void {
  for (const [chunk, { key }] of table.clone(patched)) patch(chunk, key);
}

/** Returns the line that it lies on, which is the first from `wanted` on that has code. */
export function addBreakpoint(node: Node, wanted: number, breakpoint: Breakpoint): number | undefined {
  const compiled = chunks.compile(store.get(node, "Source") as string, "=breakpoint", undefined, true);
  if (typeIs(compiled, "string")) return undefined;
  const line = host.call("nextLineWithCode", chunks.addressOf(compiled), wanted);
  // This use keeps the chunk alive while the host reads it.
  if (line === undefined || !compiled) return undefined;
  byScript.set(keyOf(node), (byScript.get(keyOf(node)) ?? new Map<number, Breakpoint>()).set(line, breakpoint));
  for (const each of tree.descendants(place.dataModel)) if (each.name === node.name) adopt(each);
  repatch();
  return line;
}

export function removeBreakpoint(node: Node, line: number): boolean {
  const own = byScript.get(keyOf(node));
  if (!own?.delete(line)) return false;
  if (own.isEmpty()) byScript.delete(keyOf(node));
  repatch();
  return true;
}

export function clearBreakpoints(): void {
  byScript.clear();
  repatch();
}

export function breakpointAt({ source, line }: StackFrame): Breakpoint | undefined {
  for (const [, each] of patched) {
    const found = each.source === source ? byScript.get(each.key)?.get(line) : undefined;
    if (found) return found;
  }
  return undefined;
}
