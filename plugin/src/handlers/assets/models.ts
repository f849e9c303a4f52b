import type { Call, Input, Output } from "../../call";
import { structuredWrite } from "../../history/recording";
import { pace } from "../../pace";
import { isCreatable, isService } from "../../place/api";
import { exportLosses } from "../../place/export-losses";
import { Namer, pathOf } from "../../place/ids";
import { Quarantine } from "../../place/quarantine";
import { Resolver, resolve } from "../../place/resolver";
import { boundsOf, currentCamera } from "../../playtest/viewport";
import { about, fail } from "../../portable/failure";
import { fromBase64, toBase64 } from "../../portable/text";

const SerializationService = game.GetService("SerializationService");

const SIGHT_STUDS = 1000;
const OPEN_AIR_STUDS = 20;

/** Each once, and none that is inside another. */
function outermost(instances: Instance[]): Instance[] {
  const all = new Set(instances);
  const unseen = table.clone(all);
  return instances.filter((instance) => {
    pace();
    for (let above = instance.Parent; above; above = above.Parent) if (all.has(above)) return false;
    return unseen.delete(instance);
  });
}

export function serializeModel({ paths }: Input<"serialize_model">): Output<"serialize_model"> {
  const resolver = new Resolver();
  const named = paths.map((path) => resolver.resolve(path));
  for (const instance of named) {
    if (instance === game || isService(instance) || !isCreatable(instance)) {
      const what = isService(instance) ? "a service" : `a ${instance.ClassName}, which cannot be created`;
      fail("invalid_argument", `${pathOf(instance)} is ${what}.`, "Export the instances inside it instead.");
    }
    if (!instance.Archivable)
      fail("invalid_argument", `${pathOf(instance)} is not Archivable.`, "Set Archivable to true.");
  }
  const roots = outermost(named);
  const note = exportLosses(roots);
  return { base64: toBase64(SerializationService.SerializeInstancesAsync(roots)), count: roots.size(), note };
}

export function deserializeModel(input: Input<"deserialize_model">, call: Call): Output<"deserialize_model"> {
  const parent = resolve(input.parent);
  const roots = about("Studio could not read the model", () =>
    SerializationService.DeserializeInstancesAsync(fromBase64(input.base64)),
  );
  const quarantine = input.untrusted ? new Quarantine(roots, input.keepScripts) : undefined;
  const step = structuredWrite(call, (changes) => {
    for (const root of roots) about(root.Name, () => changes.setParent(root, parent));
    quarantine?.finish(changes);
  });
  const namer = new Namer();
  const placed = roots.map((root) => namer.placed(root));
  return {
    parent_path: namer.path(parent),
    instance_count: roots.size(),
    instance_names: roots.map((root) => root.Name),
    instance_paths: placed.map(({ path }) => path),
    instance_ids: placed.map(({ id }) => id),
    scripts: quarantine?.report(namer),
    ...step,
  };
}

function topMatch(query: string): { id: string; name?: string } {
  type Page = { Results?: { AssetId: number; Name: string }[] } | undefined;
  const pages = game.GetService("InsertService").GetFreeModelsAsync(query, 0) as unknown as Page[];
  const hit = pages[0]?.Results?.[0];
  if (hit) return { id: "%d".format(hit.AssetId), name: hit.Name };
  return fail("not_found", `The Creator Store has no free model for "${query}".`, "Try other words, or search_assets.");
}

function collapsed(objects: Instance[], name: string): Instance {
  if (objects.size() === 1 && (objects[0].IsA("Model") || objects[0].IsA("Folder"))) return objects[0];
  const container = new Instance(objects.some((object) => boundsOf(object) !== undefined) ? "Model" : "Folder");
  container.Name = objects.size() === 1 ? objects[0].Name : name;
  for (const object of objects) object.Parent = container;
  return container;
}

/** Stands it on whatever is under the centre of the viewport. */
function placeInView(root: Instance): void {
  const bounds = boundsOf(root);
  if (!bounds) return;
  const { Position, LookVector } = currentCamera().CFrame;
  const hit = game.GetService("Workspace").Raycast(Position, LookVector.mul(SIGHT_STUDS));
  const point = hit?.Position ?? Position.add(LookVector.mul(OPEN_AIR_STUDS));
  const shift = point.sub(bounds.centre).add(new Vector3(0, bounds.size.Y / 2, 0));
  const move = (instance: Instance): void => {
    if (instance.IsA("PVInstance")) instance.PivotTo(instance.GetPivot().add(shift));
    else for (const child of instance.GetChildren()) move(child);
  };
  move(root);
}

export function insertModel(input: Input<"insert_model">, call: Call): Output<"insert_model"> {
  const { query, assetId, keepScripts = false } = input;
  if ((query === undefined) === (assetId === undefined)) {
    fail("invalid_argument", "Exactly one of query and assetId is needed.", "Give one of them.");
  }
  const parent = resolve(input.parent ?? "Workspace");
  const { id, name } = assetId === undefined ? topMatch(query as string) : { id: assetId, name: undefined };
  // InsertService:LoadAsset refuses assets that the user does not own.
  const objects = about(`Asset ${id} could not be loaded`, () => game.GetObjects(`rbxassetid://${id}`));
  if (objects.isEmpty()) fail("not_found", `Asset ${id} holds no instances.`, "Pick a model with search_assets.");
  const root = collapsed(objects, name ?? `Asset${id}`);
  const quarantine = new Quarantine([root], keepScripts);
  placeInView(root);
  const stem = root.Name.sub(1, 90);
  for (let number = 2; parent.FindFirstChild(root.Name); number++) root.Name = `${stem}${number}`;
  const step = structuredWrite(call, (changes) => {
    changes.setParent(root, parent);
    quarantine.finish(changes);
  });
  const namer = new Namer();
  return { name: root.Name, ...namer.placed(root), assetId: id, scripts: quarantine.report(namer), ...step };
}
