const CHECK_SECONDS = 0.25;

/**
 * Studio's script timeout ends a thread and all that were waiting on it, and no pcall survives that. This calls
 * `killed` once the thread is dead. Returns the function that calls the watch off, for when the work ends by itself.
 */
export function watchThread(thread: thread, killed: () => void): () => void {
  const watcher = task.delay(CHECK_SECONDS, () => {
    while (coroutine.status(thread) !== "dead") task.wait(CHECK_SECONDS);
    killed();
  });
  return () => {
    if (coroutine.status(watcher) === "suspended") task.cancel(watcher);
  };
}

export const SCRIPT_TIMEOUT = "Script timeout: exhausted allowed execution time";
