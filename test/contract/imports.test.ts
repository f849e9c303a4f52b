import { expect, test } from "bun:test";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, extname, join, relative, sep } from "node:path";
import { repository } from "../support/hub.ts";

/** The table under "Imports" in the architecture page: each folder, and the folders that it may import. */
function documentedImports() {
  const page = readFileSync(join(repository, "docs", "architecture.md"), "utf8");
  const rows = page.matchAll(/^\| `([\w-]+)\/` \|[^|]*\|([^|]*)\|$/gm);
  return new Map([...rows].map(([, folder, allowed]) => [folder, allowed.match(/[\w-]+/g) ?? []]));
}

function circleIn(graph) {
  const finished = new Set();
  const visit = (node, trail) => {
    if (trail.includes(node)) return [...trail.slice(trail.indexOf(node)), node];
    if (finished.has(node)) return undefined;
    const circle = (graph.get(node) ?? [])
      .values()
      .map((next) => visit(next, [...trail, node]))
      .find(Boolean);
    finished.add(node);
    return circle;
  };
  return graph
    .keys()
    .map((node) => visit(node, []))
    .find(Boolean);
}

function* importsUnder(root) {
  for (const file of new Bun.Glob("**/*.ts").scanSync(root)) {
    for (const [, specifier] of readFileSync(join(root, file), "utf8").matchAll(/(?:from |import\()"(\.[^"]*)"/g)) {
      yield [file, relative(root, join(root, dirname(file), specifier))];
    }
  }
}

test("every folder imports only what the architecture page allows, and the page has no circle", () => {
  const allowed = documentedImports();
  const folders = readdirSync(join(repository, "src")).filter((name) => name !== "main.ts");
  expect([...allowed.keys()].sort()).toEqual(folders.sort());
  expect(circleIn(allowed)).toBeUndefined();
  const imports = [...importsUnder(join(repository, "src"))];
  expect(imports.length).toBeGreaterThan(300);
  const wrong = imports.filter(([file, imported]) => {
    const [from, to] = [file, imported].map((path) => path.split(sep)[0]);
    return from !== "main.ts" && to !== from && to !== ".." && !allowed.get(from).includes(to);
  });
  expect(wrong).toEqual([]);
});

test("no file imports itself through others when it loads", () => {
  const root = join(repository, "src");
  const transpiler = new Bun.Transpiler({ loader: "ts" });
  const graph = new Map();
  for (const file of new Bun.Glob("**/*.ts").scanSync(root)) {
    if (file.endsWith(".d.ts")) continue;
    const loaded = transpiler
      .scanImports(readFileSync(join(root, file)))
      .filter(({ kind, path }) => kind === "import-statement" && path[0] === ".");
    graph.set(
      file,
      loaded.map(({ path }) => join(dirname(file), path) + (extname(path) ? "" : ".ts")),
    );
  }
  expect(circleIn(graph)).toBeUndefined();
  expect(
    circleIn(
      new Map([
        ["a", ["b"]],
        ["b", ["a"]],
      ]),
    ),
  ).toEqual(["a", "b", "a"]);
});

test("what the plugin copies into a playtest imports nothing else, so the key stays behind", () => {
  const imports = [...importsUnder(join(repository, "plugin", "src", "portable"))];
  expect(imports.length).toBeGreaterThan(5);
  expect(imports.filter(([, imported]) => imported.startsWith(".."))).toEqual([]);
});
