import { Failure } from "../../contract/errors.ts";
import { createInstance } from "../../rbxm/index.ts";
import { runBatch } from "./batch.ts";

const SCRIPT = `
for _, each in game:GetService("ServerStorage"):GetChildren() do
	local chunk, problem = loadstring(each.Source, "=code")
	print(each.Name .. " " .. (if chunk then "" else problem))
end`;

/** The compiler's error for each text, or nothing where there is none. None of them is run. */
export async function compileProblems(texts: string[]): Promise<string[]> {
  const modules = texts.map((value, index) =>
    createInstance("ModuleScript", String(index), { Source: { type: "String", value } }),
  );
  const problems = new Map<string, string>();
  const { error } = await runBatch(
    { script: { name: "compile", source: SCRIPT }, play: false, waitsForAll: false, seconds: 60 },
    {
      services: [createInstance("ServerStorage", "ServerStorage", {}, modules)],
      name: "Compile",
      placeId: 0,
      onOutput: ({ text }) => problems.set(text.slice(0, text.indexOf(" ")), text.slice(text.indexOf(" ") + 1)),
      onCrash: () => {},
    },
  );
  if (error)
    throw new Failure(
      "failed",
      `The scripts could not be compiled: ${error.message}`,
      "Open the place in Studio to check them.",
    );
  return modules.map(({ name }) => problems.get(name) ?? "");
}
