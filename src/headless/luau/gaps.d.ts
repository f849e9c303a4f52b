/** Notes that a game has used a member that is only imitated. */
export function approximate(member: string): void;
export function beginWait(message: string): OpenWait;
export function endWait(): void;

/** Wraps a function so that its use by a game is noted under `label`. Every argument and result passes through. */
export function reporting<Body extends Callback>(label: () => string, body: Body): Body;

/** Makes a test's verdict inconclusive. With a message, an error that holds it is not blamed on the game. */
export function refuse(member: string, message?: string): void;

/** The name and line of the script whose code is running. */
export function callingScript(): LuaTuple<[string | undefined, number | undefined]>;
