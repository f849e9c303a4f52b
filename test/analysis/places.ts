import { createInstance, type RbxInstance } from "../../src/rbxm/index.ts";

/** A place from paths, parents first. Each has a class, or a script's class and text. */
export function servicesOf(entries: Record<string, string | string[]>): RbxInstance[] {
  const game = createInstance("DataModel", "game");
  for (const [path, entry] of Object.entries(entries)) {
    const [className, source] = [entry].flat();
    const names = path.split(".");
    const name = names.pop() as string;
    if (!game.children.some((each) => each.name === names[0])) game.children.push(createInstance(names[0], names[0]));
    const parent = names.reduce(
      (above, each) => above.children.find((child) => child.name === each) as RbxInstance,
      game,
    );
    parent.children.push(
      createInstance(className, name, source === undefined ? {} : { Source: { type: "String", value: source } }),
    );
  }
  return game.children;
}
