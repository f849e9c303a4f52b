type Run = (...args: never[]) => number | Promise<number>;

/** A command's action. Its code is loaded only when it is the one that runs, and returns the exit code. */
export function action<Name extends string = "run">(
  load: () => Promise<Record<NoInfer<Name>, Run>>,
  name = "run" as Name,
): (...args: unknown[]) => Promise<void> {
  return async (...args) => {
    process.exitCode = await (await load())[name](...(args as never[]));
  };
}
