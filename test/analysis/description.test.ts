import { expect, test } from "bun:test";
import { describe } from "../../src/analysis/describe/index.ts";
import { outlineOfFile } from "../../src/analysis/file-outline.ts";
import { Place } from "../../src/analysis/place.ts";
import { describePlace, PLACE_PARTS } from "../../src/contract/analysis.ts";
import { servicesOf } from "./places.ts";

test.each([3, 900])(
  "a description stays under 6,000 characters with every part crowded and names of %i letters",
  (length) => {
    const entries = {};
    for (let index = 0; index < 200; index++) {
      const name = `${"N".repeat(length)}${index}x`;
      entries[`ReplicatedStorage.${name}`] = ["ModuleScript", "return 1"];
      entries[`Workspace.${name}`] = "RemoteEvent";
      entries[`StarterGui.${name}`] = "ScreenGui";
      entries[`ServerScriptService.${name}`] = [
        "Script",
        `require(game.ReplicatedStorage.${name}) a:GetDataStore("${name}") a:AddTag("${name}")`,
      ];
    }
    const outline = {
      ...outlineOfFile(servicesOf(entries), false),
      settings: [{ name: "Workspace.Gravity", value: "1" }],
    };
    const description = describe(new Place(outline));
    expect(description.parts.map(({ name }) => name)).toEqual([...PLACE_PARTS]);
    expect(description.parts.every(({ lines }) => lines.length > 0)).toBe(true);
    expect(describePlace.render(description, 25_000).length).toBeLessThanOrEqual(6_000);
  },
);
