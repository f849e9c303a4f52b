import type { Call, Handlers, Input, Output } from "../../call";
import { structuredWrite } from "../../history/recording";
import { pace } from "../../pace";
import { foldCase } from "../../place/case";
import { idOf, Namer, pathOf } from "../../place/ids";
import { resolve } from "../../place/resolver";
import { forEachUnder } from "../../place/walk";
import { fail } from "../../portable/failure";
import { contains, escapeBytes } from "../../portable/text";

type Finish = Input<"place_scene">["finishes"][number];
type Loss = Output<"read_parts">["lost"][number];

/** In the order of the contract's shapes. */
const SHAPES = ["Block", "Wedge", "CornerWedge", "Cylinder", "Ball"];
const CLASS_OF_SHAPE = ["Part", "WedgePart", "CornerWedgePart", "Part", "Part"] as const;

function materialVariants(): MaterialVariant[] {
  const found: MaterialVariant[] = [];
  forEachUnder(game.GetService("MaterialService"), (each) => each.IsA("MaterialVariant") && found.push(each));
  return found;
}

function searchMaterials({ query, maxResults }: Input<"search_materials">): Output<"search_materials"> {
  const wanted = foldCase(query ?? "");
  const all = materialVariants()
    .map((variant) => ({ name: escapeBytes(variant.Name), baseMaterial: variant.BaseMaterial.Name as string }))
    .filter(({ name, baseMaterial }) => contains(foldCase(name), wanted) || contains(baseMaterial.lower(), wanted));
  return { materials: all.filter((_, index) => index < maxResults), total: all.size() };
}

/** What an imported part would not have. */
function lostProperties(instance: Instance): string[] {
  const lost: string[] = [];
  if (next(instance.GetAttributes())[0] !== undefined) lost.push("Attributes");
  if (!instance.GetTags().isEmpty()) lost.push("Tags");
  if (!instance.IsA("BasePart")) return lost;
  if (instance.Name !== instance.ClassName && instance.Name !== "Wedge" && instance.Name !== "CornerWedge")
    lost.push("Name");
  if (!instance.Anchored) lost.push("Anchored");
  if (!instance.CanCollide) lost.push("CanCollide");
  if (!instance.CastShadow) lost.push("CastShadow");
  if (instance.Reflectance !== 0) lost.push("Reflectance");
  return lost;
}

function finishOf(part: BasePart): Finish {
  const { R, G, B } = part.Color;
  // Some importers keep the variant in an attribute.
  const attribute = part.GetAttribute("MaterialVariant");
  const variant = part.MaterialVariant === "" && typeIs(attribute, "string") ? attribute : part.MaterialVariant;
  return {
    color: [R, G, B].map((channel) => math.round(math.clamp(channel, 0, 1) * 255)),
    material: part.Material.Name,
    variant: escapeBytes(variant),
  };
}

function shapeOf(part: BasePart): number {
  if (part.IsA("Part")) return SHAPES.indexOf(part.Shape.Name);
  return math.max(0, CLASS_OF_SHAPE.indexOf(part.ClassName as "Part"));
}

function readParts({ path, limit }: Input<"read_parts">): Output<"read_parts"> {
  const root = resolve(path);
  if (!root.IsA("Model") && !root.IsA("Folder")) {
    fail("invalid_argument", `${pathOf(root)} is a ${root.ClassName}.`, "Name a Model or a Folder.");
  }
  const read: Output<"read_parts"> = { name: escapeBytes(root.Name), finishes: [], parts: [], lost: [] };
  const finishIndexes = new Map<string, number>();
  const losses = new Map<string, Loss>();
  const namer = new Namer();
  const lose = (kind: Loss["kind"], name: string, instance: Instance): void => {
    const loss = losses.get(kind + name) ?? { kind, name, count: 0, example: namer.path(instance) };
    if (loss.count++ === 0) read.lost.push(loss);
    losses.set(kind + name, loss);
  };

  forEachUnder(root, (each) => {
    const isPart = each.IsA("BasePart") && !each.IsA("Terrain");
    if (!isPart && each !== root) return lose("instance", each.ClassName, each);
    for (const name of lostProperties(each)) lose("property", name, each);
    if (!isPart) return;
    if (read.parts.size() === limit) {
      fail("too_large", `${pathOf(root)} has more than ${limit} parts.`, "Export its pieces, or use export_rbxm.");
    }
    if (!CLASS_OF_SHAPE.includes(each.ClassName as "Part")) lose("shape", each.ClassName, each);
    const finish = finishOf(each);
    const key = `${finish.color.join(",")} ${finish.material} ${finish.variant}`;
    const finishIndex = finishIndexes.get(key) ?? read.finishes.push(finish) - 1;
    finishIndexes.set(key, finishIndex);
    const { X, Y, Z } = each.Size;
    read.parts.push([...each.CFrame.GetComponents(), X, Y, Z, finishIndex, shapeOf(each), each.Transparency]);
  });
  if (read.parts.isEmpty())
    fail("invalid_argument", `${pathOf(root)} holds no parts.`, "Use export_rbxm for anything else.");
  return read;
}

function frameOf(c: number[]): CFrame {
  return new CFrame(c[0], c[1], c[2], c[3], c[4], c[5], c[6], c[7], c[8], c[9], c[10], c[11]);
}

function makePart(row: number[], finishes: Finish[]): BasePart {
  const { color, material, variant } = finishes[row[15]];
  const part = new Instance(CLASS_OF_SHAPE[row[16]]);
  // The shape comes first, since setting it can change the size.
  if (part.IsA("Part")) part.Shape = Enum.PartType[SHAPES[row[16]] as "Block"];
  part.Size = new Vector3(row[12], row[13], row[14]);
  part.CFrame = frameOf(row);
  part.Color = Color3.fromRGB(color[0], color[1], color[2]);
  part.Material = Enum.Material[material as "Plastic"];
  part.MaterialVariant = variant;
  part.Transparency = row[17];
  part.Anchored = true;
  part.TopSurface = Enum.SurfaceType.Smooth;
  part.BottomSurface = Enum.SurfaceType.Smooth;
  return part;
}

/** A variant applies only to parts of its own base material. */
function missingVariantsNote(finishes: Finish[]): string | undefined {
  const present = new Set(materialVariants().map(({ Name, BaseMaterial }) => `${Name} (${BaseMaterial.Name})`));
  const wanted = finishes
    .filter(({ variant }) => variant !== "")
    .map(({ variant, material }) => `${variant} (${material})`);
  const missing = [...new Set(wanted)].filter((name) => !present.has(name)).sort();
  if (missing.isEmpty()) return undefined;
  return `MaterialService lacks these variants, so their parts show the base material: ${missing.join(", ")}.`;
}

function placeScene({ targetPath, finishes, models }: Input<"place_scene">, call: Call): Output<"place_scene"> {
  const parent = resolve(targetPath);
  // Made outside the place and the undo step, so that a large scene holds up neither.
  const made = models.map(({ name, pivot, parts }) => {
    const model = new Instance("Model");
    model.Name = name;
    for (const row of parts) {
      makePart(row, finishes).Parent = model;
      pace();
    }
    model.WorldPivot = frameOf(pivot);
    return model;
  });
  const variantsNote = missingVariantsNote(finishes);
  const step = structuredWrite(call, (changes) => {
    for (const model of made) changes.setParent(model, parent);
  });
  const namer = new Namer();
  return {
    modelCount: made.size(),
    totalParts: models.reduce((sum, { parts }) => sum + parts.size(), 0),
    models: made.map((model, index) => ({
      name: model.Name,
      modelPath: namer.path(model),
      modelId: idOf(model),
      partCount: models[index].parts.size(),
    })),
    ...step,
    note: step.note ?? variantsNote,
  };
}

function placeBuild(input: Input<"place_build">, call: Call): Output<"place_build"> {
  const { models, undoable, stepId, note } = placeScene(input, call);
  return { ...models[0], undoable, stepId, note };
}

export const handlers: Handlers<"builds"> = {
  search_materials: searchMaterials,
  read_parts: readParts,
  place_build: placeBuild,
  place_scene: placeScene,
};
