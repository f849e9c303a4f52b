import { counted } from "../../contract/findings.ts";
import { type Game, REMOTE_CLASSES } from "../game.ts";
import type { Node, Script } from "../place.ts";
import { canStart, ownSide, sideByLocation, sidesOf } from "../sides.ts";
import { few, scriptNames } from "./words.ts";

const KNOWN_LIBRARIES = new Set(
  `Knit Flamework Roact React ReactRoblox Rodux Fusion Vide Promise Signal GoodSignal Janitor Maid Trove ProfileService
  ProfileStore DataStore2 Lapis ReplicaService Matter Jecs Cmdr TestEZ Jest Chickynoid ZonePlus FastCast FastCastRedux
  TopbarPlus ByteNet BridgeNet2 Sift Llama Flipper Otter Reflex Charm RuntimeLib Nevermore PlayerModule`
    .toLowerCase()
    .split(/\s+/),
);
const STORE_METHODS = new Set(
  "GetDataStore GetOrderedDataStore GetProfileStore GetSortedMap GetHashMap GetQueue".split(" "),
);

const linesOf = (scripts: Script[]): number => scripts.reduce((sum, { source }) => sum + source.lineCount, 0);

export function scriptLines(game: Game): string[] {
  const sides = sidesOf(game);
  const sideOf = (script: Script): string => {
    const [one, other] = sides.get(script) ?? [];
    return other ? "shared" : (one ?? sideByLocation(script) ?? "other modules");
  };
  const { scripts } = game.place;
  const totals = [...Map.groupBy(scripts, sideOf)].map(
    ([side, own]) => `${side} ${own.length} (${counted(linesOf(own), "line")})`,
  );
  const started = scripts.filter((script) => ownSide(script));
  const entries = started.filter((script) => canStart(script) && !script.disabled);
  const requires = Map.groupBy(game.requirements, ({ script }) => script);
  const weight = ([first]: Script[]): number => first.source.lineCount + 100 * (requires.get(first)?.length ?? 0);
  const copies = [...Map.groupBy(entries, ({ key, runContext, node }) => key + runContext + node.className).values()];
  const waiting = started.length - entries.length;
  return [
    ...(scripts.length > 0
      ? [`${totals.join("; ")}.${waiting ? ` Disabled or stored: ${waiting}.` : ""} Entry points:`]
      : []),
    ...copies
      .sort((a, b) => weight(b) - weight(a))
      .map(
        ([first, ...rest]) =>
          `${first.node.shortPath} (${ownSide(first)}, ${counted(first.source.lineCount, "line")}${rest.length ? `, ${rest.length + 1} copies` : ""})`,
      ),
  ];
}

export function moduleLines(game: Game): string[] {
  const libraries = game.place.scripts.flatMap(({ node }) =>
    node.className === "ModuleScript" && KNOWN_LIBRARIES.has(node.name.toLowerCase()) ? node.name : [],
  );
  const counts = [...Map.groupBy(game.requirements, ({ module }) => module)].map(([module, uses]) => ({
    module,
    users: new Set(uses.map(({ script }) => script)).size,
  }));
  return [
    ...(libraries.length > 0 ? [`Libraries, by name: ${few([...new Set(libraries)], 15)}`] : []),
    ...counts
      .sort((a, b) => b.users - a.users)
      .map(
        ({ module, users }) =>
          `${module.node.shortPath} (required by ${users}, ${counted(module.source.lineCount, "line")})`,
      ),
  ];
}

export function remoteLines(game: Game, most: number): string[] {
  const placed = Map.groupBy(
    game.place.nodes.filter(({ className }) => REMOTE_CLASSES.has(className)),
    ({ name }) => name,
  );
  const uses = Map.groupBy(game.remoteUses, ({ name }) => name);
  const made = new Map<string, Script>();
  for (const script of game.place.scripts) {
    for (const term of script.source.syntax.terms) {
      const value = term.op === "variable" && term.givenName ? game.value(script, term) : undefined;
      if (value?.kind === "instance" && value.name && REMOTE_CLASSES.has(value.className)) made.set(value.name, script);
    }
  }
  const names = new Set([...uses.keys(), ...made.keys(), ...placed.keys()]);
  const unnamed = uses.get(undefined);
  const lines = [...names].flatMap((name) => {
    if (name === undefined) return [];
    const nodes: Node[] = placed.get(name) ?? [];
    const maker = made.get(name);
    const where =
      nodes.length > 0
        ? nodes[0].shortPath + (nodes.length > 1 ? ` ×${nodes.length}` : "")
        : `${name} (made at run time${maker ? ` by ${maker.node.name}` : ""})`;
    const directions = [...Map.groupBy(uses.get(name) ?? [], ({ to }) => to)].map(([to, own]) => {
      const [firing, handling] = ["fires", "handles"].map(
        (role) =>
          scriptNames(
            own.filter((use) => use.role === role),
            most,
          ) || "?",
      );
      return `${firing} → ${to} ${handling}`;
    });
    return `${where}: ${directions.join("; ") || "no use seen"}`;
  });
  return unnamed ? [...lines, `Remotes whose names are worked out at run time: ${scriptNames(unnamed, most)}`] : lines;
}

export function dataLines(game: Game, most: number): string[] {
  const uses = game.place.scripts.flatMap((script) =>
    script.source.syntax.terms.flatMap((term) => {
      const callee = term.op === "call" ? term.of : term;
      const method = callee?.op === "method" || callee?.op === "member" ? callee.name : "";
      if ((term.op !== "method" && term.op !== "call") || !STORE_METHODS.has(method)) return [];
      const name = game.text(script, term.args[0]);
      return {
        script,
        store: `${method.slice(3)} ${name === undefined ? "(named at run time)" : JSON.stringify(name)}`,
      };
    }),
  );
  return [...Map.groupBy(uses, ({ store }) => store)].map(([store, own]) => `${store}: ${scriptNames(own, most)}`);
}
