import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { DEFAULT_PORT } from "../../src/config/settings.ts";
import { PRODUCT, PROTOCOL, VERSION } from "../../src/contract/version.ts";
import {
  type AttributeValue,
  createFile,
  createInstance,
  encodeAttributes,
  type RbxInstance,
  writeBinary,
} from "../../src/rbxm/index.ts";
import { writeAtomically } from "../../src/system/files.ts";
import { compileToLuau } from "../roblox-ts.ts";
import { brickColorsModule, caseFoldingModule, classesModule } from "./api-tables.ts";
import { contractTypes, handlersModule } from "./contract-types.ts";

const ROOT = join(import.meta.dir, "..", "..");
const PLUGIN = join(ROOT, "plugin");

async function generateSources(): Promise<void> {
  const sources = {
    "generated/contract.d.ts": contractTypes(),
    "generated/handlers.ts": handlersModule(),
    "generated/classes.ts": classesModule(),
    "generated/case-folding.ts": caseFoldingModule(),
    "generated/backdoor-signs.ts": readFileSync(join(ROOT, "src", "contract", "backdoor-signs.ts"), "utf8"),
    "generated/brick-colors.ts": brickColorsModule(),
    "portable/wire.generated.ts": readFileSync(join(ROOT, "src", "contract", "wire.ts"), "utf8"),
  };
  for (const [path, text] of Object.entries(sources)) await Bun.write(join(PLUGIN, "src", path), text);
}

/** A folder of Luau files as instances, by Rojo's rules: an `init` file stands for its folder. */
function instanceOf(folder: string, name: string): RbxInstance {
  const instance = createInstance("Folder", name);
  for (const entry of readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const path = join(folder, entry.name);
    const [, stem, server] = entry.name.match(/^(.*?)(\.server)?\.luau?$/) ?? [];
    if (entry.isDirectory()) instance.children.push(instanceOf(path, entry.name));
    else if (stem !== undefined) {
      const script = stem === "init" ? instance : createInstance("ModuleScript", stem);
      script.className = server ? "Script" : "ModuleScript";
      script.properties.Source = { type: "String", value: readFileSync(path, "utf8") };
      if (script !== instance) instance.children.push(script);
    }
  }
  return instance;
}

/** roblox-ts's runtime notes each module in `_G`. A copy of it runs in playtests, where that table is the game's. */
function runtimeLibrary(): RbxInstance {
  const include = instanceOf(join(PLUGIN, "include"), "include");
  for (const { name, properties } of include.children) {
    if (name === "RuntimeLib")
      properties.Source = { type: "String", value: `local _G = {} ${properties.Source.value}` };
  }
  return include;
}

/** Compiles and packs the plugin as build/plugin.rbxm. Its port and key are written in when it is installed. */
export async function buildPlugin(): Promise<void> {
  await generateSources();
  await compileToLuau({
    config: join(PLUGIN, "tsconfig.json"),
    sources: ["plugin/src/**/*"],
    out: join(PLUGIN, "out"),
  });
  const root = instanceOf(join(PLUGIN, "out"), "RbxStudioMcp");
  root.children.push(runtimeLibrary());
  const attributes = new Map<string, AttributeValue>([
    ["Product", { type: "String", value: PRODUCT }],
    ["Version", { type: "String", value: VERSION }],
    ["Protocol", { type: "Float64", value: PROTOCOL }],
    ["Port", { type: "Float64", value: DEFAULT_PORT }],
  ]);
  root.properties.AttributesSerialize = { type: "String", value: encodeAttributes(attributes) };
  await writeAtomically(join(ROOT, "build", "plugin.rbxm"), writeBinary(createFile([root])));
}

if (import.meta.main) await buildPlugin();
