import { MAX_BUILD_PARTS } from "../../contract/build-format.ts";
import { type getBuild, type listLibrary, placeBuild, placeScene, readParts } from "../../contract/builds.ts";
import { messageOf } from "../../contract/errors.ts";
import type { OutputOf } from "../../contract/operation.ts";
import { boxAround, solidOf } from "../../geometry/solid.ts";
import { roundVector } from "../../geometry/vectors.ts";
import type { HubCall } from "../../hub/calls/context.ts";
import type { Handlers } from "../handler.ts";
import { type Build, parseBuild, styleOf } from "./build.ts";
import { findMistakes } from "./checks.ts";
import { drawBuild } from "./drawing.ts";
import { EXAMPLES } from "./examples.ts";
import { defaultId, describeLosses, exported } from "./exporting.ts";
import { DEFAULT_SEED } from "./generator/job.ts";
import { generate } from "./generator/run.ts";
import { Library } from "./library.ts";
import { libraryFolder } from "./library-folder.ts";
import { parsePalette } from "./palette.ts";
import { type Placed, placed, placement, resolveBuild, resolveScene } from "./placing.ts";

type Listed = OutputOf<typeof listLibrary>["builds"][number];
type Inspected = Omit<OutputOf<typeof getBuild>, "palette">;

function libraryOf(call: HubCall): Library {
  return new Library(libraryFolder(call.caller, call.home));
}

function listed({ id, style, bounds, parts }: Build): Listed {
  return { id, style, bounds, partCount: parts.length };
}

async function inspect(build: Build, preview = true, earlierWarnings: string[] = []): Promise<Inspected> {
  const { min, max } = boxAround(build.parts);
  const warnings = [...earlierWarnings, ...(await findMistakes(build.parts.map(solidOf)))];
  return {
    ...listed(build),
    paletteKeys: [...build.finishes.keys()],
    box: { min: roundVector(min, 3), max: roundVector(max, 3) },
    ...(warnings.length > 0 && { warnings }),
    ...(preview && (await drawBuild(build))),
  };
}

function noting<Result extends { note?: string }>(all: Placed[], result: Result): Result {
  const notes = new Set(all.flatMap(({ build }) => build.substitutions ?? []));
  return notes.size === 0 ? result : { ...result, note: [result.note, ...notes].filter(Boolean).join(" ") };
}

export const handlers: Handlers<"builds"> = {
  create_build: async ({ id, preview, ...given }, call) => {
    const build = parseBuild(id, given);
    const saved = await libraryOf(call).save(build);
    return { ...saved, ...(await inspect(build, preview)) };
  },

  generate_build: async ({ id, style, palette, code, seed, preview }, call) => {
    const library = libraryOf(call);
    library.pathOf(id);
    const paletteKeys = [...parsePalette(palette).keys()];
    const { parts, warnings } = await generate({ code, paletteKeys, seed: seed ?? DEFAULT_SEED }, call.signal);
    const build = parseBuild(id, { style, palette, parts, generatorCode: code, generatorSeed: seed });
    const saved = await library.save(build);
    return { ...saved, ...(await inspect(build, preview, warnings)) };
  },

  get_build: async ({ id, preview, includeParts }, call) => {
    const build = await libraryOf(call).load(id);
    const { palette, generatorCode, generatorSeed, parts } = build;
    return {
      ...(await inspect(build, preview, build.substitutions)),
      palette,
      generatorCode,
      generatorSeed,
      ...(includeParts && { parts }),
    };
  },

  get_build_picture: async ({ id }, call) => {
    const { image } = await drawBuild(await libraryOf(call).load(id));
    return { image };
  },

  list_library: async ({ style }, call) => {
    const library = libraryOf(call);
    const unreadable: string[] = [];
    const list = async (ids: string[]): Promise<Listed[]> => {
      const found: Listed[] = [];
      for (const id of ids) {
        const build = await library.load(id).catch((thrown) => void unreadable.push(messageOf(thrown)));
        if (build && (!style || build.style === style || id.startsWith(`${style}/`))) found.push(listed(build));
      }
      return found;
    };
    const ids = library.ids();
    const builds = await list(ids);
    const examples = await list([...EXAMPLES.keys()].filter((id) => !ids.includes(id)));
    return {
      library: library.folder,
      total: builds.length,
      builds,
      examples,
      ...(unreadable.length > 0 && { unreadable }),
    };
  },

  export_build: async ({ instancePath, outputId, style }, call) => {
    const library = libraryOf(call);
    if (outputId !== undefined) library.pathOf(outputId);
    const read = await call.read(readParts, { path: instancePath, limit: MAX_BUILD_PARTS });
    const { origin, ...given } = exported(read);
    const build = parseBuild(outputId ?? defaultId(styleOf("", style), read.name), { style, ...given });
    call.begin();
    return { ...listed(build), ...(await library.save(build)), origin, notCarried: describeLosses(read.lost) };
  },

  import_build: async ({ buildData, targetPath, position, rotation }, call) => {
    const build = await resolveBuild(buildData, libraryOf(call));
    const all = [placed(build, position, rotation)];
    return noting(all, await call.send(placeBuild, await placement(all, targetPath)));
  },

  import_scene: async ({ sceneData, targetPath }, call) => {
    const all = await resolveScene(sceneData, libraryOf(call));
    return noting(all, await call.send(placeScene, await placement(all, targetPath)));
  },
};
