import { readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { findClass } from "../../src/reflection/api.ts";
import { compileToLuau } from "../roblox-ts.ts";
import { memberTypes } from "./member-types.ts";

const ROOT = join(import.meta.dir, "..", "..");
const ENGINE = join(ROOT, "src", "headless");
const OUT = join(ROOT, "build", "services");

/** Roblox's globals that are not the VM's own, with where the engine keeps each. */
function engineGlobals(): Map<string, string> {
  const typings = readFileSync(join(ROOT, "node_modules", "@rbxts", "types", "include", "roblox.d.ts"), "utf8");
  const exported = [...typings.matchAll(/^declare const ([A-Z]\w+):/gm)]
    .map(([, name]) => name)
    .filter((name) => name !== "Instance");
  return new Map([
    ...["Enum", ...exported].map((name): [string, string] => [name, `require("datatypes/all").${name}`]),
    ["typeof", 'require("datatypes/kinds").typeof'],
    ["task", 'require("scheduler").task'],
  ]);
}

/** roblox-ts finds modules by walking instances. The engine has none of its own, and requires them by name. */
function linked(name: string, compiled: string, globals: Map<string, string>): string {
  const code = compiled
    .replace(/^local TS = .*$/m, "")
    .replace(/TS\.import\(script, script((?:\.Parent)*)((?:, "[^"]+")*)\)/g, (_, parents: string, steps: string) => {
      const [folder, isIndex] = [posix.dirname(name), posix.basename(name) === "index"];
      const start = posix.join(isIndex ? folder : name, parents.replaceAll(".Parent", "../"));
      const path = posix.join(start, ...JSON.parse(`[${steps.slice(1)}]`));
      const isFolder = Bun.file(join(OUT, path, "init.luau")).size > 0;
      return `require("${isFolder ? `${path}/index` : path.replace(/^luau\//, "")}")`;
    });
  const helper = /\bTS\.\w+/.exec(code);
  if (helper)
    throw new Error(
      `${name}.ts needs ${helper[0]}, which the engine lacks. Use pcall for try, and threads for promises.`,
    );
  const used = [...globals].filter(([global]) => new RegExp(`(?<![\\w."])${global}[.(\\[]`).test(code));
  return used.map(([global, source]) => `local ${global} = ${source}; `).join("") + code;
}

/** Compiles the engine's classes into build/services.json, with the registry of those that there are. */
export async function buildServices(): Promise<void> {
  await Bun.write(join(ENGINE, "services", "members.generated.d.ts"), memberTypes());
  const tree = { $path: "services", include: { $path: "services-include" } };
  const [project, include] = [join(ROOT, "build", "services.project.json"), join(ROOT, "build", "services-include")];
  await Bun.write(project, JSON.stringify({ name: "Engine", tree }));
  await compileToLuau({
    config: join(ENGINE, "tsconfig.services.json"),
    sources: ["src/headless/services/**/*.ts", "src/headless/luau/**/*.ts", "src/headless/calls.d.ts"],
    out: OUT,
    options: ["--rojo", project, "--includePath", include],
  });
  const globals = engineGlobals();
  const modules: Record<string, string> = {};
  for (const file of new Bun.Glob("services/**/*.luau").scanSync(OUT)) {
    const name = file
      .replaceAll("\\", "/")
      .replace(/\.luau$/, "")
      .replace(/\/init$/, "/index");
    modules[name] = linked(name, readFileSync(join(OUT, file), "utf8"), globals);
  }
  const classes = Object.keys(modules)
    .flatMap((name) => /^services\/(\w+)\/index$/.exec(name)?.[1] ?? [])
    .sort();
  for (const name of classes)
    if (!findClass(name)) throw new Error(`services/${name} is not named for a Roblox class.`);
  modules.registry = `return { ${classes.map((name) => `${name} = true`).join(", ")} }`;
  await Bun.write(join(ROOT, "build", "services.json"), JSON.stringify(modules));
}
