// Runs each examples/builds/NAME.js with the palette in NAME.json, and rewrites that file and the docs' picture.
import { join } from "node:path";
import { buildText, parseBuild } from "../src/features/builds/build.ts";
import { EXAMPLES } from "../src/features/builds/examples.ts";
import { DEFAULT_SEED } from "../src/features/builds/generator/job.ts";
import { runSandboxed } from "../src/features/builds/generator/sandbox.ts";
import { drawBuild } from "../src/render/sheet.ts";

const root = join(import.meta.dir, "..");

for (const [id, { style, palette }] of EXAMPLES) {
  const name = id.split("/")[1];
  const stem = join(root, "examples", "builds", name);
  const code = await Bun.file(`${stem}.js`).text();
  const { parts } = await runSandboxed({ code, seed: DEFAULT_SEED, paletteKeys: Object.keys(palette as object) });
  const build = parseBuild(id, { style, palette, parts, generatorCode: code });
  const { image } = await drawBuild(build);
  await Bun.write(`${stem}.json`, buildText(build));
  await Bun.write(join(root, "docs", "images", `${name}.png`), Buffer.from(image.base64, "base64"));
  console.log(`${id}: ${parts.length} parts`);
}
