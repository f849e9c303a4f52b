import { join } from "node:path";
import { createFile, writeBinary } from "../../src/rbxm/index.ts";
import { servicesOf } from "../../test/analysis/places.ts";
import { startHub } from "../../test/support/hub.ts";
import { openStudio } from "../../test/support/studio.ts";
import { figure, median, millisecondsOf, type Row } from "./report/figures.ts";

const MODULES = 500;
const FUNCTIONS = 16;
const TARGET_MS = { first: 3_000, again: 300, answer: 100 };

function moduleText(index: number): string {
  const functions = Array.from(
    { length: FUNCTIONS },
    (_, n) => `
function Module.step${n}(player: Player, amount)
	local part = Instance.new("Part")
	part.Size = Vector3.new(amount, ${index}, ${n}) * 2
	part.Material = Enum.Material.Neon
	for _, child in workspace.Map:GetChildren() do
		if child:IsA("BasePart") and (child.Position - part.Position).Magnitude < amount then
			Players:GetPlayerFromCharacter(child.Parent):SetAttribute("Score", math.floor(amount))
		end
	end
	return Other.step${n}(player, amount - 1), player.Character
end
`,
  );
  const other = index > 0 ? `require(script.Parent.Module${index >> 1})` : "{}";
  return `-- Module ${index}\n\nlocal Players = game:GetService("Players")\nlocal Other = ${other}\n\nlocal Module = {}\n${functions.join("")}\nreturn Module\n`;
}

export async function measure(): Promise<Row[]> {
  const hub = await startHub();
  try {
    const modules = Array.from({ length: MODULES }, (_, index) => [
      `ReplicatedStorage.Module${index}`,
      ["ModuleScript", moduleText(index)],
    ]);
    const file = join(hub.project, "scripts.rbxl");
    await Bun.write(
      file,
      writeBinary(createFile(servicesOf({ "Workspace.Map": "Model", ...Object.fromEntries(modules) }))),
    );
    const studio = await openStudio(hub, { file });
    try {
      const check = async (errors: number): Promise<void> => {
        // Without luau-lsp, whose time is not ours.
        const report = await hub.call("check_scripts", {}, { headers: { "x-rbx-path": hub.project } });
        if (report.lines !== 100_000 || report.errors !== errors)
          throw new Error(`Unexpected report: ${JSON.stringify(report)}`);
      };
      let isChecking = true;
      const checking = millisecondsOf(() => check(0)).finally(() => {
        isChecking = false;
      });
      const answers: number[] = [];
      while (isChecking) {
        answers.push(await millisecondsOf(() => hub.call("get_connected_instances")));
        await Bun.sleep(20);
      }
      const [first, slowest] = [await checking, Math.max(...answers)];
      const times: number[] = [];
      for (let edit = 1; edit <= 5; edit++) {
        await hub.call("edit_scripts", {
          edits: [
            { path: `ReplicatedStorage.Module${edit}`, oldText: "local Module = {}", newText: "local Module = prnt()" },
          ],
        });
        times.push(await millisecondsOf(() => check(edit)));
      }
      const row = (measure: string, value: number, most: number): Row => ({
        measure,
        value: `${figure(value)} ms`,
        target: `under ${figure(most)} ms`,
        met: value < most,
      });
      return [
        row("check_scripts on 100,000 lines, first call", first, TARGET_MS.first),
        row("The same after one edit, median of 5", median(times), TARGET_MS.again),
        row("The hub's slowest other answer during the first call", slowest, TARGET_MS.answer),
      ];
    } finally {
      await studio.kill();
    }
  } finally {
    await hub.close();
  }
}
