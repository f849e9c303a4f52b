import { AREAS, type Area } from "../contract/index.ts";
import type { Operation } from "../contract/operation.ts";
import type { Handler } from "../hub/calls/context.ts";
import { LOADERS } from "./loaders.generated.ts";

const found = new Map<string, Promise<Handler>>();

/** Each area is loaded on first use, which keeps an idle hub small. */
export function handlerFor(operation: Operation): Promise<Handler> | undefined {
  if (operation.runs === "plugin" && !operation.guardsRojo) return undefined;
  return found.getOrInsertComputed(operation.name, async () => {
    if (!operation.guardsRojo) return load(operation);
    const { guarded } = await import("./rojo/guard.ts");
    return guarded(operation, operation.runs === "plugin" ? undefined : await load(operation));
  });
}

async function load(operation: Operation): Promise<Handler> {
  const area = Object.keys(AREAS).find((name) => (AREAS as Record<string, Area>)[name].operations.includes(operation));
  const { handlers } = await LOADERS[area as keyof typeof LOADERS]();
  const handler = (handlers as Record<string, unknown>)[operation.name];
  return (typeof handler === "function" ? { run: handler } : handler) as Handler;
}
