import type { RbxFont } from "../../src/rbxm/model.ts";
import type { BrickColor } from "../../src/reflection/brick-colors.ts";
import type { ApiTable } from "../../src/reflection/table.ts";
import { ownDefaults, storedFont } from "./api-table/defaults.ts";
import { formerNames } from "./api-table/former-names.ts";
import { libraries } from "./api-table/libraries.ts";
import { describeClass } from "./api-table/members.ts";
import { loadSources, type Sources, sortedByKey } from "./api-table/sources.ts";

/** The files of the API table by path, or none where its sources are absent. */
export async function generate(): Promise<Record<string, string>> {
  const sources = await loadSources();
  if (!sources) return {};
  return {
    "src/reflection/api.generated.json": `${jsonLines(classes(sources), 4)}\n`,
    "src/reflection/enums.generated.json": `${jsonLines({ enums: enums(sources), fonts: fonts(sources) }, 2)}\n`,
    "src/reflection/libraries.generated.json": `${jsonLines(libraries(sources), 4)}\n`,
    "src/reflection/former-names.generated.json": `${jsonLines(formerNames(), 1)}\n`,
    "src/reflection/brick-colors.generated.json": `${jsonLines(brickColors(sources), 1)}\n`,
  };
}

function classes(sources: Sources): ApiTable {
  const defaults = ownDefaults(sources);
  const names = [...new Set([...Object.keys(sources.classes), ...sources.classPages.keys()])];
  return {
    version: sources.version,
    classes: sortedByKey(
      names.map((name) => [name, { ...describeClass(sources, name), defaults: defaults.get(name) ?? {} }]),
    ),
  };
}

function enums(sources: Sources): Sources["enums"] {
  return sortedByKey(
    Object.entries(sources.enums).map(([name, items]) => [
      name,
      Object.fromEntries(Object.entries(sortedByKey(Object.entries(items))).sort(([, a], [, b]) => a - b)),
    ]),
  );
}

/** rbx-dom has no look-up for these, but turns `Font` into `FontFace` when it reads a label. */
function fonts(sources: Sources): Record<number, RbxFont> {
  const faces: Record<number, RbxFont> = {};
  for (const [name, value] of Object.entries(sources.enums.Font)) {
    const label = `<Item class="TextLabel"><Properties><token name="Font">${value}</token></Properties></Item>`;
    try {
      const [, { properties }] = sources.rbxDom
        .readXml(Buffer.from(`<roblox version="4">${label}</roblox>`))
        .snapshot().instances;
      faces[value] = storedFont(sources, properties.FontFace.Font);
    } catch {
      // It lacks the newest fonts, whose names are a family and a weight.
      const [, family, weight] = /^(BuilderSans|Arimo)(.*)$/.exec(name) ?? [];
      const face = { family: `rbxasset://fonts/families/${family}.json`, weight: weight || "Regular", style: "Normal" };
      if (family) faces[value] = storedFont(sources, face);
    }
  }
  return faces;
}

function brickColors({ brickColorPage, rbxDom }: Sources): BrickColor[] {
  const rows = brickColorPage.description.matchAll(
    /<td>([^<]+)<\/td>\s*<td><code>(\d+)<\/code><\/td>\s*<td>(?:<code>(\d+)<\/code>)?<\/td>/g,
  );
  return [...rows]
    .map(([, name, number, palette]) => ({
      number: Number(number),
      name,
      rgb: rbxDom.types.brickColorToColor3uint8(Number(number)) as number[],
      palette: palette === undefined ? undefined : Number(palette),
    }))
    .sort((a, b) => a.number - b.number);
}

/** JSON with one entry to a line down to `depth`, so that a new Studio release gives a readable diff. */
function jsonLines(value: unknown, depth: number): string {
  if (depth === 0 || !(value instanceof Object) || Object.keys(value).length === 0) return JSON.stringify(value);
  if (Array.isArray(value)) return `[\n${value.map((item) => jsonLines(item, depth - 1)).join(",\n")}\n]`;
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  return `{\n${entries.map(([key, item]) => `${JSON.stringify(key)}:${jsonLines(item, depth - 1)}`).join(",\n")}\n}`;
}
