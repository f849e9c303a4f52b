import { readFileSync } from "node:fs";
import coinRun from "../../../examples/coin-run/coin-run.rbxlx" with { type: "file" };
import { readRobloxFile } from "../../rbxm/index.ts";
import { createFile, createInstance, type RbxFile, type RbxInstance, type RbxValue } from "../../rbxm/model.ts";
import { markAsNew } from "../../rbxm/new-instances.ts";

const DEFERRED_SIGNALS: RbxValue = { type: "Enum", value: 2 };

function part(className: string, name: string, size: number[], position: number[], color: number[]): RbxInstance {
  return createInstance(className, name, {
    Anchored: { type: "Bool", value: true },
    size: { type: "Vector3", value: size },
    CFrame: { type: "CFrame", value: [...position, 1, 0, 0, 0, 1, 0, 0, 0, 1] },
    Color3uint8: { type: "Color3uint8", value: color },
  });
}

function baseplate(): RbxInstance {
  const spawn = part("SpawnLocation", "SpawnLocation", [12, 1, 12], [0, 0.5, 0], [163, 162, 165]);
  // As in Studio's template, it gives no force field.
  spawn.properties.Duration = { type: "Int32", value: 0 };
  return markAsNew(
    createInstance("Workspace", "Workspace", { SignalBehavior2: DEFERRED_SIGNALS }, [
      part("Part", "Baseplate", [512, 16, 512], [0, -8, 0], [91, 91, 91]),
      spawn,
    ]),
  );
}

/** Rojo built this file, and leaves out the marks that Studio gives a new Workspace. */
function examplePlace(): RbxFile {
  const file = readRobloxFile(readFileSync(coinRun));
  for (const service of file.roots) if (service.className === "Workspace") markAsNew(service);
  return file;
}

/** The places that `headless` opens when it is given no file. */
export const TEMPLATES = {
  example: { name: "Example", create: examplePlace },
  baseplate: { name: "Baseplate", create: (): RbxFile => createFile([baseplate()]) },
};

export type Template = keyof typeof TEMPLATES;
