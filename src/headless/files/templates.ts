import { createFile, createInstance, type RbxFile, type RbxInstance, type RbxValue } from "../../rbxm/model.ts";
import { markAsNew } from "../../rbxm/new-instances.ts";

const DEFERRED_SIGNALS: RbxValue = { type: "Enum", value: 2 };

const SCORE = `local Score = {}

Score.COIN_VALUE = 10

function Score.afterCoins(score: number, coins: number): number
	return score + coins * Score.COIN_VALUE
end

return Score
`;

const WELCOME = `local Players = game:GetService("Players")
local Score = require(game:GetService("ReplicatedStorage").Score)

Players.PlayerAdded:Connect(function(player)
	player:SetAttribute("Score", Score.afterCoins(0, 1))
	print(\`Welcome, {player.Name}\`)
end)
`;

function part(className: string, name: string, size: number[], position: number[], color: number[]): RbxInstance {
  return createInstance(className, name, {
    Anchored: { type: "Bool", value: true },
    size: { type: "Vector3", value: size },
    CFrame: { type: "CFrame", value: [...position, 1, 0, 0, 0, 1, 0, 0, 0, 1] },
    Color3uint8: { type: "Color3uint8", value: color },
  });
}

function serviceWithScript(service: string, className: string, name: string, source: string): RbxInstance {
  const script = createInstance(className, name, { Source: { type: "String", value: source } });
  return createInstance(service, service, {}, [script]);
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

export function examplePlace(): RbxFile {
  return createFile([
    baseplate(),
    serviceWithScript("ReplicatedStorage", "ModuleScript", "Score", SCORE),
    serviceWithScript("ServerScriptService", "Script", "Welcome", WELCOME),
  ]);
}

/** The places that `headless` opens when it is given no file. */
export const TEMPLATES = {
  example: { name: "Example", create: examplePlace },
  baseplate: { name: "Baseplate", create: (): RbxFile => createFile([baseplate()]) },
};

export type Template = keyof typeof TEMPLATES;
