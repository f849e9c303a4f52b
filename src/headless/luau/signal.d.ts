export function connect(signal: Signal, callback: Callback, once?: boolean): RBXScriptConnection;
export function fire(signal: Signal | undefined, ...args: unknown[]): void;
/** Unlike Disconnect, this lets calls that are already queued run. */
export function release(signal: Signal): void;
