import { expect, test } from "bun:test";
import { sharedWindow } from "./engine.ts";

const { person } = sharedWindow();

test("coverage counts the lines and functions of the scripts under a root, and of no other", async () => {
  const stats = await person(`
    local context, root = game:GetService("ScriptContext"), Instance.new("Folder", workspace)
    local inside, outside = Instance.new("ModuleScript", root), Instance.new("ModuleScript", workspace)
    inside.Source = "local function sign(n)\\n  if n < 0 then\\n    return -1\\n  end\\n  return 1\\nend\\nreturn sign"
    outside.Source = inside.Source
    context:EnableCoverage(root)
    for n = 1, 3 do require(inside)(n) require(outside)(n) end
    local all = context:GetCoverageStats()
    return { #all, all[1].Script == inside, all[1].GetHits() }`);
  expect(stats).toEqual([
    1,
    true,
    [1, 3, 0, -1, 3, -1, 1],
    [
      { Name: "<main>", Line: 1, Hits: 1 },
      { Name: "sign", Line: 1, Hits: 3 },
    ],
  ]);
});
