export const ENGINE: ThreadContext;
/** Each is asked whether it needs frames, and is run in every frame. */
export const frameListeners: { isActive: () => boolean; step: (seconds: number) => void }[];
export function context(): ThreadContext;
export function isStopped(context: ThreadContext): boolean;
export function create(body: Callback, context?: ThreadContext): thread;
export function resume(thread: thread, ...args: unknown[]): void;
export function spawn(context: ThreadContext | undefined, body: Callback): void;
/** Runs `action` once the running thread has yielded. */
export function later(action: () => void): void;
/** Runs `action` from the top of the scheduler, then whatever it deferred. */
export function run(action: () => void): void;
/** Calls `body` on a thread of another context and waits for it. The results are those of pcall. */
export function callWith(context: ThreadContext, body: Callback, args: Tuple): Tuple;
/** Calls a host function that takes time, and waits for it. */
export function awaitHost<Name extends keyof HostCalls>(
  name: Name,
  ...args: Parameters<HostCalls[Name]>
): Awaited<ReturnType<HostCalls[Name]>>;

/** Game time in seconds. Unlike `os.clock`, it stands still within a frame of a test that runs ahead. */
export function now(): number;
/** Whether the waits of this thread, and of those that it starts, count wall time while the clock runs ahead. */
export function keepWallTime(isKept: boolean): void;

/** Like `callWith`, for a script's callback. Its error goes to the output, and it then has no results. */
export function callReporting(context: ThreadContext, body: Callback, args: Tuple): Tuple;
