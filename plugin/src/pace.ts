import { fail } from "./portable/failure";

/** Well under a frame, so that Studio stays responsive with a few long reads at once. */
const SLICE_SECONDS = 0.004;

const abandoned = new WeakSet<thread>();
const paused = new WeakSet<thread>();
let sliceEnd = 0;

export function startSlice(): void {
  sliceEnd = os.clock() + SLICE_SECONDS;
}

const pauseListeners = new WeakMap<thread, () => void>();

/** Calls `listener` before this thread first gives way to others. Returns a function that calls that off. */
export function beforeFirstPause(listener: () => void): () => void {
  const thread = coroutine.running();
  pauseListeners.set(thread, listener);
  return () => void pauseListeners.delete(thread);
}

/** Call before any yield in a write. */
export function announcePause(): void {
  const thread = coroutine.running();
  pauseListeners.get(thread)?.();
  pauseListeners.delete(thread);
}

/** Call often in long work. Gives Studio a frame when this slice of time is used up. */
export function pace(): void {
  if (os.clock() < sliceEnd) return;
  paused.add(coroutine.running());
  announcePause();
  task.wait();
  if (abandoned.has(coroutine.running())) fail("cancelled", "The read was given up.", "Try again.");
  startSlice();
}

/** For short work that must be done before any other thread runs. Gives nothing if it fails. */
export function withoutPauses<Result>(work: () => Result): Result | undefined {
  const usualEnd = sliceEnd;
  sliceEnd = math.huge;
  const [ok, result] = pcall(work);
  sliceEnd = usualEnd;
  return ok ? result : undefined;
}

/** Makes a read that nobody waits for end at its next pause. */
export function abandon(thread: thread): void {
  abandoned.add(thread);
}

/** Work that needed several frames tends to have a large answer. Encoding that cannot pause, so it gets its own. */
export function paceBeforeAnswer(): void {
  if (paused.delete(coroutine.running())) task.wait();
}
