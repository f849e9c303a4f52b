import { join } from "node:path";
import { AREAS, type Area } from "../src/contract/index.ts";

/** Writes the table that loads each area's handlers. It is typed, so that an area without them does not compile. */
export async function writeAreaLoaders(): Promise<void> {
  const names = Object.entries<Area>(AREAS)
    .filter(([, { operations }]) => operations.some(({ runs }) => runs !== "plugin"))
    .map(([name]) => name);
  const entries = names.map(
    (name) => `  ${name}: (): Promise<{ handlers: Handlers<"${name}"> }> => import("./${name}/index.ts"),\n`,
  );
  const source = `import type { Handlers } from "./handler.ts";\n\nexport const LOADERS = {\n${entries.join("")}};\n`;
  await Bun.write(join(import.meta.dir, "..", "src", "features", "loaders.generated.ts"), source);
}
