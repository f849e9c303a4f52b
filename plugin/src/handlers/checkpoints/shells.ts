// Studio serializes no service, nor anything else that cannot be created. A Folder carries what can be read of one.
import { propertiesOf, readProperty } from "../../place/api";
import { Tags } from "../../place/tags";
import { MATERIAL_COLOR, SHELL_PROPERTIES, SHELL_VOXELS } from "../../portable/wire.generated";

/** ClockTime only repeats TimeOfDay. */
const LEFT_OUT = new Set(["Name", "Archivable", "ClockTime"]);

export function standInFor(shell: Instance, notHeld: string[]): Folder {
  const standIn = new Instance("Folder");
  standIn.Name = shell.Name;
  // The view is no part of the place's content.
  if (shell.IsA("Camera")) return standIn;
  // Studio refuses names that it keeps for itself, and types that no attribute has.
  for (const [name, value] of shell.GetAttributes()) pcall(() => standIn.SetAttribute(name, value));
  for (const tag of Tags.GetTags(shell)) Tags.AddTag(standIn, tag);
  const properties = new Instance("Folder");
  properties.Name = SHELL_PROPERTIES;
  properties.Parent = standIn;
  for (const [name, { saved, kind }] of propertiesOf(shell)) {
    if (!saved || kind === "Instance" || LEFT_OUT.has(name)) continue;
    pcall(() => properties.SetAttribute(name, readProperty(shell, name) as AttributeValue));
  }
  if (shell.IsA("Terrain")) {
    for (const material of Enum.Material.GetEnumItems()) {
      pcall(() => properties.SetAttribute(MATERIAL_COLOR + material.Name, shell.GetMaterialColor(material)));
    }
    const [ok, region] = pcall(() => shell.CopyRegion(shell.MaxExtents));
    if (ok) {
      region.Name = SHELL_VOXELS;
      region.Parent = standIn;
    } else notHeld.push("the terrain's voxels, which could not be copied");
  }
  return standIn;
}

export function shellValue(standIn: Instance, name: string): unknown {
  if (name === "Name") return standIn.Name;
  if (name === SHELL_VOXELS) return standIn.FindFirstChild(SHELL_VOXELS);
  return standIn.FindFirstChild(SHELL_PROPERTIES)?.GetAttribute(name);
}

export function isTerrainSetting(name: string): boolean {
  return name === SHELL_VOXELS || name.sub(1, MATERIAL_COLOR.size()) === MATERIAL_COLOR;
}

/** Sets what Terrain has methods for in place of properties. Adds what takes it back to `undoers`. */
export function setTerrain(terrain: Terrain, name: string, value: unknown, undoers: (() => void)[]): void {
  if (name === SHELL_VOXELS) {
    const paste = (region: TerrainRegion): void => {
      terrain.Clear();
      terrain.PasteRegion(region, terrain.MaxExtents.Min, true);
    };
    const old = terrain.CopyRegion(terrain.MaxExtents);
    undoers.push(() => paste(old));
    paste(value as TerrainRegion);
    return;
  }
  const material = Enum.Material[name.sub(MATERIAL_COLOR.size() + 1) as "Grass"];
  const old = terrain.GetMaterialColor(material);
  undoers.push(() => terrain.SetMaterialColor(material, old));
  terrain.SetMaterialColor(material, value as Color3);
}
