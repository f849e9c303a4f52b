import variant from "@jitl/quickjs-singlefile-mjs-release-sync";
import {
  newQuickJSWASMModuleFromVariant,
  newVariant,
  type QuickJSContext,
  type QuickJSHandle,
} from "quickjs-emscripten-core";
import { Failure } from "../../../contract/errors.ts";
import { isRecord } from "../parts.ts";
import { atLine, explain, FILE_NAME, notSynchronous, outOfMemory, TookTooLong } from "./failures.ts";
import { type Generated, type Job, MEMORY_LIMIT_MEGABYTES, TIME_LIMIT_SECONDS } from "./job.ts";
import { PartCollector } from "./part-collector.ts";
import { PRELUDE } from "./prelude.ts";

const PAGES_PER_MEGABYTE = 16;
const MEMORY_PAGES = MEMORY_LIMIT_MEGABYTES * PAGES_PER_MEGABYTE;
const STACK_BYTES = 256 * 1024;
/** Leaving the sandbox costs more than making a part, so calls leave it in batches. */
const BATCH_SIZE = 500;

/** Runs a job in QuickJS. Nothing is freed: the process ends with the job. */
export async function runSandboxed(job: Job): Promise<Generated> {
  const deadline = performance.now() + TIME_LIMIT_SECONDS * 1000;
  try {
    return await attempt(job, BATCH_SIZE, deadline);
  } catch (refusal) {
    if (!(refusal instanceof Failure) || refusal.code !== "invalid_argument") throw refusal;
    // A batch cannot tell which line made the bad call. The code is seeded, so it makes the same calls again.
    return attempt(job, 1, deadline).catch((again) => Promise.reject(again instanceof TookTooLong ? refusal : again));
  }
}

async function attempt({ code, seed, paletteKeys }: Job, batchSize: number, deadline: number): Promise<Generated> {
  // QuickJS's own limit misses some allocations, so the cap is on the WebAssembly memory.
  const wasmMemory = new WebAssembly.Memory({ initial: 16 * PAGES_PER_MEGABYTE, maximum: MEMORY_PAGES });
  const runtime = (await newQuickJSWASMModuleFromVariant(newVariant(variant, { wasmMemory }))).newRuntime();
  runtime.setMaxStackSize(STACK_BYTES);
  const context = runtime.newContext();
  const collector = new PartCollector(new Set(paletteKeys));
  /** A refused call or a limit. The code cannot catch it and go on, which would save a build with holes. */
  let stopped: Failure | undefined;
  let stoppedAt: unknown;

  const deliver = context.newFunction("deliver", (batch) => {
    if (stopped) return;
    try {
      for (const args of JSON.parse(context.getString(batch))) collector.call(args.pop(), args);
    } catch (thrown) {
      stopped = Failure.from(thrown);
      if (batchSize === 1 || stopped.code === "too_large")
        stoppedAt = context.dump(context.evalCode("new Error()").unwrap());
      throw thrown;
    }
  });
  const prelude = context.evalCode(PRELUDE, "prelude.js").unwrap();
  const settings = [seed, batchSize].map((number) => context.newNumber(number));
  const flush = context.callFunction(prelude, context.undefined, ...settings, deliver).unwrap();

  runtime.setInterruptHandler(() => {
    if (performance.now() > deadline) stopped ??= new TookTooLong();
    return stopped !== undefined;
  });
  const thrown = evaluate(context, code) ?? context.callFunction(flush, context.undefined).error;
  runtime.removeInterruptHandler();
  const error: unknown = thrown && context.dump(thrown);

  if (stopped) throw atLine(stopped, stopped instanceof TookTooLong ? error : stoppedAt, code);
  // With no memory left for an error, QuickJS throws null.
  if (thrown && !isRecord(error) && wasmMemory.grow(0) > MEMORY_PAGES * 0.8) throw outOfMemory();
  if (thrown) throw atLine(explain(error, code), error, code);
  if (runtime.hasPendingJob()) throw notSynchronous();
  return collector.finish();
}

/** What the code threw, if anything. An async `main()` throws by rejecting the script's last value. */
function evaluate(context: QuickJSContext, code: string): QuickJSHandle | undefined {
  try {
    const result = context.evalCode(code, FILE_NAME, { type: "global" });
    if (result.error) return result.error;
    const state = context.getPromiseState(result.value);
    if (state.type === "pending") throw notSynchronous();
    return state.type === "rejected" ? state.error : undefined;
  } catch (thrown) {
    // Recursion inside QuickJS's parsers fills this process's stack before its own.
    if (!(thrown instanceof RangeError)) throw thrown;
    throw new Failure("runtime_error", "The code caused a stack overflow.", "Nest calls and data less deeply.");
  }
}
