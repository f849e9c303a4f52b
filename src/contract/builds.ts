import { type TSchema, Type } from "@sinclair/typebox";
import { BUILD_STYLES } from "./build-format.ts";
import { fitJson } from "./fit.ts";
import {
  count,
  DEFAULT_REPLY_CHARACTERS,
  dictionary,
  fields,
  flag,
  Image,
  oneOf,
  operation,
  optional,
  stepFields,
  text,
  vector,
  withDefault,
} from "./operation.ts";

const MAX_CODE_CHARACTERS = 100_000;
const PLACING_SECONDS = 120;

const numbers = Type.Array(Type.Number());
const strings = Type.Array(Type.String());
const anyObject = dictionary();
const listOf = (description: string, ...choices: TSchema[]) =>
  Type.Array(Type.Unsafe<unknown>(Type.Union(choices)), { description });

const id = text("Library id, such as medieval/cottage_01");
const style = optional(oneOf(BUILD_STYLES, "Default: the id's folder, else misc"));
const targetPath = withDefault("game.Workspace", text("Parent"));
const preview = withDefault(true, flag("false leaves out the picture"));
const palette = dictionary<string[]>(
  'Key → [BrickColor name or "#rrggbb", Material, MaterialVariant?], such as {"a":["Brown","Wood"]}',
  strings,
);

const listed = { id: Type.String(), style: Type.String(), bounds: numbers, partCount: Type.Integer() };
const saved = {
  savedTo: Type.String(),
  previousVersion: optional(text("Where the build that this one replaced is kept")),
};
const inspected = {
  ...listed,
  paletteKeys: strings,
  box: optional(Type.Object({ min: numbers, max: numbers }, { description: "Corners, from the build's origin" })),
  warnings: optional(strings),
  views: optional(text("What the picture shows")),
  image: optional(Image),
};
const SavedBuild = Type.Object({ ...inspected, ...saved });
const placedModel = {
  name: Type.String(),
  modelPath: Type.String(),
  modelId: text("Accepted wherever a path is"),
  partCount: Type.Integer(),
};
const PlacedBuild = Type.Object({ ...placedModel, ...stepFields });
const PlacedScene = Type.Object({
  modelCount: Type.Integer(),
  totalParts: Type.Integer(),
  models: Type.Array(Type.Object(placedModel)),
  ...stepFields,
});

export const createBuild = operation({
  name: "create_build",
  description:
    "Save a list of parts as a library build and see a picture of it. Needs no Studio. A replaced build is kept.",
  toolset: "builds",
  method: "POST",
  path: "/v1/builds",
  effect: "write",
  runs: "hub",
  needs: ["buildLibrary"],
  input: fields({
    id,
    style,
    palette,
    parts: listOf(
      "Each [x,y,z, sx,sy,sz, rx,ry,rz, key, shape?, transparency?] or {position, size, rotation?, paletteKey, " +
        "shape?, transparency?}. Centres in studs, Orientation in degrees; shapes as in generate_build",
      Type.Array(Type.Union([Type.Number(), Type.String()])),
      anyObject,
    ),
    bounds: optional(vector("Measured if left out")),
    preview,
  }),
  output: SavedBuild,
});

export const generateBuild = operation({
  name: "generate_build",
  description: `Run JavaScript that emits parts, save them as a library build and see a picture of it. Needs no Studio. To change a build, edit the code from get_build. Limits: 5 s, 128 MB, 50,000 parts; no I/O.
Studs and degrees, Y up, front is -Z. key is a palette key.
part(x,y,z, sx,sy,sz, key, shape?, transparency?) by centre
rpart(x,y,z, sx,sy,sz, rx,ry,rz, key, shape?, transparency?) rotated as Orientation
Shapes: Block, Wedge (tall at +Z), CornerWedge (peak at +X,-Z), Cylinder (along X), Ball
wall(x1,z1, x2,z2, height, thickness, key) stands on y=0
floor(x1,z1, x2,z2, y, thickness, key) centred on y
fill(x1,y1,z1, x2,y2,z2, key, [ux,uy,uz]?) one box, or tiles
beam(x1,y1,z1, x2,y2,z2, thickness, key)
stairs(x1,y1,z1, x2,y2,z2, width, key)
fence(x1,z1, x2,z2, y, key, postSpacing=4)
These stand on x,y,z, the middle of their base:
room(x,y,z, w,h,d, wallKey, floorKey?, ceilKey?, thickness=1) has no door
roof(x,y,z, w,d, "flat"|"gable"|"hip", key, overhang=1) gable: ridge along Z, 0.3w high, open ends
column(x,y,z, height, radius, key, capKey?)
arch(x,y,z, w,h, thickness, key, segments=8) spans X
pew(x,y,z, w,d, seatKey, legKey?)
row(x,y,z, count, dx,dz, (i,x,y,z)=>{})
grid(x,y,z, nx,nz, dx,dz, (ix,iz,x,y,z)=>{})
rng() and Math.random() follow the seed.
Example: room(0,0,0, 12,8,10, "a"); roof(0,8,0, 12,10, "hip", "b")`,
  toolset: "builds",
  method: "POST",
  path: "/v1/builds/generate",
  effect: "write",
  runs: "hub",
  needs: ["buildLibrary"],
  input: fields({
    id,
    style,
    palette,
    code: Type.String({ description: "The JavaScript", maxLength: MAX_CODE_CHARACTERS }),
    seed: optional(Type.Number({ description: "Default 42" })),
    preview,
  }),
  output: SavedBuild,
});

const READ_THE_FILE = "Read the build's file in the library, which list_library names.";
const ROOM_FOR_PARTS = 5_000;

export const getBuild = operation({
  name: "get_build",
  description: "A library build's palette, generator code and picture.",
  toolset: "builds",
  method: "GET",
  path: "/v1/builds/details",
  effect: "read",
  runs: "hub",
  needs: ["buildLibrary"],
  input: fields({ id, preview, includeParts: flag("Also list the parts") }),
  output: Type.Object({
    ...inspected,
    palette,
    generatorCode: optional(Type.String()),
    generatorSeed: optional(Type.Number()),
    parts: optional(Type.Array(Type.Array(Type.Unknown()))),
  }),
  // Code that came back cut would be saved cut.
  replyCharacters: MAX_CODE_CHARACTERS * 1.5,
  more: READ_THE_FILE,
  render(build) {
    const withoutParts = JSON.stringify({ ...build, parts: undefined }).length;
    return fitJson(build, Math.max(DEFAULT_REPLY_CHARACTERS, withoutParts + ROOM_FOR_PARTS), READ_THE_FILE);
  },
});

export const getBuildPicture = operation({
  name: "get_build_picture",
  description: "The picture of a library build, as a PNG.",
  toolset: "builds",
  tool: false,
  picture: true,
  method: "GET",
  path: "/v1/builds/picture",
  effect: "read",
  runs: "hub",
  needs: ["buildLibrary"],
  input: fields({ id }),
  output: Type.Object({ image: Image }),
});

export const listLibrary = operation({
  name: "list_library",
  description: "List the saved builds and the built-in examples.",
  toolset: "builds",
  method: "GET",
  path: "/v1/builds",
  effect: "read",
  runs: "hub",
  needs: ["buildLibrary"],
  input: fields({ style: optional(oneOf(BUILD_STYLES, "Only this style")) }),
  output: Type.Object({
    library: text("The folder"),
    total: Type.Integer({ description: "How many are in `builds`" }),
    builds: Type.Array(Type.Object(listed)),
    examples: Type.Array(Type.Object(listed), { description: "Built in; their ids work like any other" }),
    unreadable: optional(Type.Array(Type.String(), { description: "What is wrong with each file left out" })),
  }),
  more: "Narrow the list with style.",
});

export const exportBuild = operation({
  name: "export_build",
  description:
    "Save the parts of a Model or Folder as a library build, and say what the format left out. " +
    "export_rbxm keeps everything.",
  toolset: "builds",
  method: "POST",
  path: "/v1/builds/export",
  effect: "write",
  runs: "window",
  needs: ["buildLibrary"],
  input: fields({
    instancePath: text("The Model or Folder"),
    outputId: optional(text("Library id; default {style}/{name}")),
    style,
  }),
  output: Type.Object({
    ...listed,
    ...saved,
    origin: vector("The position at which import_build puts the parts back where they were"),
    notCarried: strings,
  }),
  waitSeconds: () => PLACING_SECONDS,
});

export const importBuild = operation({
  name: "import_build",
  description: "Put a build into the place as a Model of anchored parts. One undo step.",
  toolset: "builds",
  method: "POST",
  path: "/v1/builds/import",
  effect: "write",
  runs: "window",
  guardsRojo: true,
  needs: ["buildLibrary"],
  input: fields({
    buildData: Type.Union([Type.String(), anyObject], {
      description: "A library id, or {id?, palette, parts}",
    }),
    targetPath,
    position: optional(vector("Where the build's origin goes")),
    rotation: optional(vector("Orientation about that origin, in degrees")),
  }),
  output: PlacedBuild,
  waitSeconds: () => PLACING_SECONDS,
});

export const importScene = operation({
  name: "import_scene",
  description: "Place many builds at once, each as its own Model. All or nothing, one undo step.",
  toolset: "builds",
  method: "POST",
  path: "/v1/builds/scenes",
  effect: "write",
  runs: "window",
  guardsRojo: true,
  needs: ["buildLibrary"],
  input: fields({
    sceneData: fields(
      {
        models: optional(dictionary<string>("Key → library id", Type.String())),
        place: optional(
          listOf(
            "Each {modelKey, position, rotation?} or [modelKey, position, rotation?]",
            anyObject,
            Type.Array(Type.Union([Type.String(), numbers])),
          ),
        ),
        custom: optional(
          Type.Array(dictionary(), { description: "Unsaved builds: {n: name, o: origin, palette, parts}" }),
        ),
      },
      "The layout",
    ),
    targetPath,
  }),
  output: PlacedScene,
  waitSeconds: () => PLACING_SECONDS,
});

export const searchMaterials = operation({
  name: "search_materials",
  description: "Find the place's MaterialVariants, for the third item of a palette entry.",
  toolset: "builds",
  method: "GET",
  path: "/v1/materials",
  effect: "read",
  runs: "plugin",
  input: fields({
    query: optional(text("Text in the name or base material")),
    maxResults: withDefault(50, count("How many to list", 1, 1000)),
  }),
  output: Type.Object({
    materials: Type.Array(Type.Object({ name: Type.String(), baseMaterial: Type.String() })),
    total: Type.Integer({ description: "All that match, listed or not" }),
  }),
  more: "Narrow the query.",
});

const Finish = Type.Object({
  color: Type.Array(Type.Integer(), { description: "Red, green and blue, 0 to 255" }),
  material: Type.String(),
  variant: Type.String(),
});
const PartRows = Type.Array(numbers, {
  description: "Each: 12 CFrame components in the world, 3 of size, finish index, shape index, transparency",
});
const Placement = Type.Object({
  targetPath: Type.String(),
  finishes: Type.Array(Finish),
  models: Type.Array(Type.Object({ name: Type.String(), pivot: numbers, parts: PartRows })),
});

export const readParts = {
  name: "read_parts",
  input: Type.Object({ path: Type.String(), limit: Type.Integer() }),
  output: Type.Object({
    name: Type.String(),
    finishes: Type.Array(Finish),
    parts: PartRows,
    lost: Type.Array(
      Type.Object({
        kind: oneOf(["shape", "instance", "property"]),
        name: text("A class or a property"),
        count: Type.Integer(),
        example: text("The path of the first"),
      }),
    ),
  }),
};
export const placeBuild = { name: "place_build", input: Placement, output: PlacedBuild };
export const placeScene = { name: "place_scene", input: Placement, output: PlacedScene };

export const area = {
  operations: [
    createBuild,
    generateBuild,
    getBuild,
    getBuildPicture,
    listLibrary,
    exportBuild,
    importBuild,
    importScene,
    searchMaterials,
  ],
  commands: [readParts, placeBuild, placeScene],
};
