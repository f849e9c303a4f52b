import { join } from "node:path";
import { createFile, createInstance, type RbxInstance, writeBinary } from "../../src/rbxm/index.ts";
import { openHeadless } from "../../test/support/headless.ts";
import { startHub } from "../../test/support/hub.ts";
import { savedDefaults } from "../../test/support/large-place.ts";
import { figure, information, median, millisecondsOf, type Row } from "./report/figures.ts";

const [PARTS, ELEMENTS, RUNS] = [30_000, 5000, 3];

/** Towers on a grid, all of them in view, with shadows on. */
function city(): Uint8Array {
  const defaults = savedDefaults("Part");
  const parts = Array.from({ length: PARTS }, (_, index): RbxInstance => {
    const height = 4 + ((index * 7919) % 29);
    const [x, z] = [(index % 200) * 6 - 600, Math.floor(index / 200) * 6 - 450];
    return createInstance("Part", "Tower", {
      ...defaults,
      CFrame: { type: "CFrame", value: [x, height / 2, z, 1, 0, 0, 0, 1, 0, 0, 0, 1] },
      size: { type: "Vector3", value: [4, height, 4] },
      Color3uint8: { type: "Color3uint8", value: [(index * 37) % 256, (index * 91) % 256, 160] },
    });
  });
  const lighting = createInstance("Lighting", "Lighting", { GlobalShadows: { type: "Bool", value: true } });
  return writeBinary(createFile([createInstance("Workspace", "Workspace", {}, parts), lighting]));
}

/** Rows that grow to fit, each with a flexing list of four wrapped labels. */
const BUILD_LIST = `
local list = Instance.new("ScrollingFrame", Instance.new("ScreenGui", game.StarterGui))
list.Name, list.Size, list.AutomaticCanvasSize = "List", UDim2.fromOffset(600, 400), "Y"
Instance.new("UIListLayout", list)
for index = 1, ${ELEMENTS / 5} do
  local row = Instance.new("Frame", list)
  row.Size, row.AutomaticSize = UDim2.fromScale(1, 0), "Y"
  local across = Instance.new("UIListLayout", row)
  across.FillDirection, across.HorizontalFlex = "Horizontal", "Fill"
  for column = 1, 4 do
    local label = Instance.new("TextLabel", row)
    label.Size, label.Text, label.TextWrapped = UDim2.fromOffset(100, 30), "Item " .. index .. " costs " .. column, true
  end
end`;
const layOutAt = (width: number): string => `local list = game.StarterGui.ScreenGui.List
list.Size = UDim2.fromOffset(${width}, 400)
return list.AbsoluteCanvasSize.Y`;

const row = (measure: string, milliseconds: number, most: number): Row => ({
  measure,
  value: `${figure(milliseconds)} ms`,
  target: `under ${figure(most)} ms`,
  met: milliseconds < most,
});

export async function measure(): Promise<Row[]> {
  const hub = await startHub();
  const file = join(hub.project, "city.rbxl");
  await Bun.write(file, city());
  const window = await openHeadless(hub, [file]);
  try {
    const [pictures, layouts]: number[][] = [[], []];
    const view = { position: [0, 500, 800], lookAt: [0, 0, 0] };
    for (let run = 0; run < RUNS; run++)
      pictures.push(await millisecondsOf(() => window.call("capture_screenshot", view)));
    await window.run(BUILD_LIST);
    for (let run = 0; run <= 2 * RUNS + 1; run++) {
      const layOut = async (): Promise<void> => {
        if ((await window.run(layOutAt(600 + run))) !== (ELEMENTS / 5) * 30)
          throw new Error("The list has the wrong height.");
      };
      layouts.push(await millisecondsOf(layOut));
    }
    return [
      row("Draw 30,000 parts at 1,024 pixels, first call", pictures[0], 2000),
      row(`Draw 30,000 parts at 1,024 pixels, median of ${RUNS}`, median(pictures), 2000),
      row("Lay out 5,000 elements after a resize, with the call, median", median(layouts.slice(1)), 100),
      information("The first layout, which also copies the GUI out of the VM", `${figure(layouts[0])} ms`),
    ];
  } finally {
    await window.stop("SIGKILL");
    await hub.close();
  }
}
