import type { Static } from "@sinclair/typebox";
import { SHAPES } from "../../contract/build-format.ts";
import type { importScene, placeScene } from "../../contract/builds.ts";
import { Failure, invalid, shown } from "../../contract/errors.ts";
import { nearestHint } from "../../contract/nearest.ts";
import type { InputOf } from "../../contract/operation.ts";
import { add, compose, fromOrientation, type Rotation, rotate, round, type Vector } from "../../geometry/vectors.ts";
import { type Build, parseBuild, within } from "./build.ts";
import type { Library } from "./library.ts";
import { paced } from "./pace.ts";
import type { Finish } from "./palette.ts";
import { checkFields, checkVector, isRecord } from "./parts.ts";

const MAX_SCENE_PARTS = 100_000;

/** A build, and where its origin goes. */
export interface Placed {
  build: Build;
  name: string;
  position: Vector;
  rotation: Vector;
}

export function placed(build: Build, position: unknown, rotation: unknown): Placed {
  return {
    build,
    name: build.id.slice(build.id.lastIndexOf("/") + 1),
    position: checkVector(position ?? [0, 0, 0], "The position"),
    rotation: checkVector(rotation ?? [0, 0, 0], "The rotation"),
  };
}

/** `buildData` is an id, an object with only an id, or a whole build, which some clients send as JSON text. */
export async function resolveBuild(data: string | Record<string, unknown>, library: Library): Promise<Build> {
  if (typeof data === "string") {
    return /^\s*\{\s*"/.test(data) ? resolveBuild(parseObject(data), library) : library.load(data);
  }
  const id = typeof data.id === "string" ? data.id : undefined;
  if (id !== undefined && data.parts === undefined) return library.load(id);
  return parseBuild(id || "imported_build", data);
}

function parseObject(text: string): Record<string, unknown> {
  try {
    return JSON.parse(text);
  } catch (thrown) {
    throw invalid(
      `buildData is not valid JSON: ${thrown}`,
      "Give a library id, or an object with a palette and parts.",
    );
  }
}

export async function resolveScene(
  scene: InputOf<typeof importScene>["sceneData"],
  library: Library,
): Promise<Placed[]> {
  const ids = new Map(Object.entries(scene.models ?? {}).map(([key, id]) => [key.trim(), id.trim()]));
  const builds = new Map<string, Build>();
  const all: Placed[] = [];
  let partCount = 0;
  const include = (item: Placed): void => {
    all.push(item);
    partCount += item.build.parts.length;
    if (partCount <= MAX_SCENE_PARTS) return;
    const message = `A scene holds at most ${MAX_SCENE_PARTS.toLocaleString("en")} parts.`;
    throw new Failure("too_large", message, "Import it in several calls.");
  };

  for (const [index, entry] of (scene.place ?? []).entries()) {
    const where = `place[${index}]`;
    const [key, position, rotation] = placementOf(entry, where);
    const id = ids.get(typeof key === "string" ? key.trim() : "");
    if (id === undefined)
      throw invalid(`${where}: models has no key ${shown(key)}.`, nearestHint(String(key), ids.keys()));
    const build = builds.get(id) ?? (await library.load(id));
    builds.set(id, build);
    include(within(where, () => placed(build, checkVector(position, "The position"), rotation)));
  }
  for (const [index, entry] of (scene.custom ?? []).entries()) {
    const where = `custom[${index}]`;
    checkFields(entry, ["n", "o", "name", "position", "rotation", "palette", "parts"], where);
    const name = String(entry.n ?? entry.name ?? "Custom");
    include({
      ...within(where, () => placed(parseBuild(name, entry), entry.o ?? entry.position, entry.rotation)),
      name,
    });
  }
  if (all.length === 0) throw invalid("The scene is empty.", "Give models with place, or custom.");
  return all;
}

function placementOf(entry: unknown, where: string): unknown[] {
  if (Array.isArray(entry) && entry.length <= 3) return entry;
  if (!isRecord(entry)) throw invalid(`${where} is ${shown(entry)}.`, "Give {modelKey, position, rotation?}.");
  checkFields(entry, ["modelKey", "position", "rotation"], where);
  return [entry.modelKey, entry.position, entry.rotation];
}

/** What the plugin needs to make the models: every part already in world space. */
export async function placement(all: Placed[], targetPath: string): Promise<Static<typeof placeScene.input>> {
  const finishes = new Map<Finish, number>();
  const models: Static<typeof placeScene.input>["models"] = [];
  for (const { build, name, position, rotation } of all) {
    const turn = fromOrientation(rotation);
    const parts: number[][] = [];
    await paced(build.parts, ([x, y, z, sx, sy, sz, rx, ry, rz, key, shape = "Block", transparency = 0]) => {
      const finish = build.finishes.get(key) as Finish;
      const finishIndex = finishes.get(finish) ?? finishes.size;
      finishes.set(finish, finishIndex);
      const frame = components(add(position, rotate(turn, [x, y, z])), compose(turn, fromOrientation([rx, ry, rz])));
      parts.push([...frame, sx, sy, sz, finishIndex, SHAPES.indexOf(shape), transparency]);
    });
    models.push({ name, pivot: components(position, turn), parts });
  }
  return { targetPath, finishes: [...finishes.keys()], models };
}

/** Eight decimals are more than a CFrame keeps, and turn the noise around right angles into exact zeros. */
function components(position: Vector, rotation: Rotation): number[] {
  return [...position, ...rotation.flat()].map((value) => round(value, 8));
}
