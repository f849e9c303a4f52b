import { cpSync } from "node:fs";
import { join } from "node:path";
import { repository } from "../support/hub.ts";
import { placeProject, writeFiles } from "../support/rojo.ts";

export const packageAt = (path: string): string => join(repository, "node_modules", path);

export const PRICES = `local Prices = {}

function Prices.total(count)
	if count > 100 then
		return count
	end
	return count * 2
end

return Prices
`;

export const PRICES_SPEC = `return function()
	local Prices = require(script.Parent.Prices)
	describe("total", function()
		it("is nothing for nothing", function()
			expect(Prices.total(0)).to.equal(0)
		end)
		it("is <three> each", function()
			expect(Prices.total(2)).to.equal(6)
		end)
		itSKIP("has a discount", function() end)
	end)
end
`;

export const shopTree = (services = {}) =>
  placeProject({ ReplicatedStorage: { Shop: { $path: "src" }, DevPackages: { $path: "DevPackages" } }, ...services });

/** A game with the real TestEZ, and one test that fails until Prices is mended. */
export function shopProject(more: Record<string, string | object> = {}, folder?: string): string {
  const files = { "src/Prices.luau": PRICES, "src/Prices.spec.luau": PRICES_SPEC, ...more };
  const made = writeFiles({ "default.project.json": shopTree(), ...files }, folder);
  cpSync(packageAt("@rbxts/testez/src"), join(made, "DevPackages", "TestEZ"), { recursive: true });
  return made;
}
