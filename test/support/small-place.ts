import { TEMPLATES } from "../../src/headless/files/templates.ts";
import { createFile, createInstance, type RbxFile, type RbxInstance } from "../../src/rbxm/index.ts";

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

function serviceWithScript(service: string, className: string, name: string, source: string): RbxInstance {
  const script = createInstance(className, name, { Source: { type: "String", value: source } });
  return createInstance(service, service, {}, [script]);
}

/** A baseplate and two scripts: what a test's window shows unless it is given a file. */
export function smallPlace(): RbxFile {
  return createFile([
    ...TEMPLATES.baseplate.create().roots,
    serviceWithScript("ReplicatedStorage", "ModuleScript", "Score", SCORE),
    serviceWithScript("ServerScriptService", "Script", "Welcome", WELCOME),
  ]);
}
