import type { JOBS, Job } from "../../analysis/jobs.ts";
import { type Outline, outlinePlace } from "../../contract/analysis.ts";
import type { InputOf } from "../../contract/operation.ts";
import type { WindowCall } from "../../hub/calls/context.ts";
import { ThreadPool } from "../../system/thread-pool.ts";

const thread = new ThreadPool<Job, unknown>("analyse");

/** Runs a job off the hub's thread. */
export function analyse<Name extends Job["name"]>(
  name: Name,
  ...args: Parameters<(typeof JOBS)[Name]>
): Promise<ReturnType<(typeof JOBS)[Name]>> {
  return thread.run({ name, args }) as never;
}

/** The texts of each window's latest outline, by key, so that only new ones travel. */
const heldTexts = new WeakMap<WindowCall["window"], Map<string, string>>();

/** The place as it is now, with the text of every script. */
export async function outlineOf(
  call: WindowCall,
  request: Partial<InputOf<typeof outlinePlace>> = {},
): Promise<Outline> {
  const held = heldTexts.get(call.window) ?? new Map<string, string>();
  const outline = await call.read(outlinePlace, { around: [], ...request, known: [...held.keys()] });
  const texts = new Map(outline.texts.map(({ key, text }) => [key, text]));
  for (const { key } of outline.scripts) texts.getOrInsertComputed(key, () => held.get(key) as string);
  heldTexts.set(call.window, texts);
  return { ...outline, texts: [...texts].map(([key, text]) => ({ key, text })) };
}
