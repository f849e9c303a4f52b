import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, isAbsolute, join } from "node:path";
import type { Checked } from "../../analysis/report.ts";
import type { Outline } from "../../contract/analysis.ts";
import { messageOf } from "../../contract/errors.ts";
import type { Finding } from "../../contract/findings.ts";
import type { HubCall } from "../../hub/calls/context.ts";

interface MapNode {
  name: string;
  className: string;
  filePaths?: string[];
  children: MapNode[];
}

const SECONDS = 60;
const DEFINITIONS = ["globalTypes.d.luau", "globalTypes.d.lua"];
const TYPE_ERROR = /(?:^|[\\/])(\d+)\.luau(?: \[.*\])?:(\d+):\d+-\d+: \(W0\) TypeError: (.*)/gm;
/** Our own checks cover these, and without Roblox's definitions luau-lsp gives one for every engine name. */
const UNKNOWN_NAME = /^Unknown (?:global|type|require)/;

/** Writes the place as luau-lsp reads it: one file for each script, named by its instance's number, and a sourcemap. */
async function writePlace(folder: string, { names, classes, parents, scripts, texts }: Outline): Promise<void> {
  const nodes = names.map((name, index): MapNode => ({ name, className: classes[index], children: [] }));
  for (const [index, node] of nodes.entries()) nodes[parents[index]]?.children.push(node);
  const byKey = new Map(texts.map(({ key, text }) => [key, text]));
  for (const { node, key } of scripts) {
    const file = join(folder, "scripts", `${node}.luau`);
    nodes[node].filePaths = [file];
    await Bun.write(file, byKey.get(key) ?? "");
  }
  await Bun.write(join(folder, "sourcemap.json"), JSON.stringify(nodes[0]));
}

/** The type errors of luau-lsp in the checked scripts, and a sentence on whether it ran. */
export async function typeErrors(
  outline: Outline,
  checked: Checked,
  { caller, signal }: Pick<HubCall, "caller" | "signal">,
): Promise<{ findings: Finding[]; status: string }> {
  const PATH = (caller.searchPath ?? process.env.PATH ?? "").split(delimiter).filter(isAbsolute).join(delimiter);
  const program = Bun.which("luau-lsp", { PATH });
  if (!program) return { findings: [], status: "Types were not checked: luau-lsp is not on PATH." };
  if (checked.scripts.length === 0) return { findings: [], status: "luau-lsp had nothing to check." };
  const project = caller.project && existsSync(caller.project) ? caller.project : undefined;
  const definitions = project && DEFINITIONS.map((name) => join(project, name)).find(existsSync);
  const folder = await mkdtemp(join(tmpdir(), "rbx-studio-mcp-types-"));
  try {
    await writePlace(folder, outline);
    const options = [
      "--formatter=plain",
      "--platform=roblox",
      "--no-strict-dm-types",
      "--sourcemap",
      join(folder, "sourcemap.json"),
    ];
    if (definitions) options.push("--definitions", definitions);
    // A tool manager's shim looks for its manifest in the working folder.
    const child = Bun.spawn([program, "analyze", ...options, join(folder, "scripts")], {
      cwd: project ?? folder,
      env: { ...process.env, PATH },
      stdio: ["ignore", "pipe", "pipe"],
      signal: AbortSignal.any([signal, AbortSignal.timeout(SECONDS * 1000)]),
      killSignal: "SIGKILL",
      windowsHide: true,
    });
    const [printed, complaint, code] = await Promise.all([child.stdout.text(), child.stderr.text(), child.exited]);
    if (code !== 0)
      throw new Error(
        child.signalCode
          ? `it was stopped (the limit is ${SECONDS} s)`
          : complaint.trim().slice(-300) || `exit code ${code}`,
      );
    const paths = new Map(checked.scripts.map(({ node, path }) => [node, path]));
    const findings = [...new Map([...printed.matchAll(TYPE_ERROR)].map((match) => [match[0], match])).values()].flatMap(
      ([, node, line, message]): Finding[] => {
        const path = paths.get(Number(node));
        return path && !UNKNOWN_NAME.test(message)
          ? [{ path, line: Number(line), severity: "warning", rule: "luau-lsp", message: message.trim().slice(0, 400) }]
          : [];
      },
    );
    return {
      findings,
      status: definitions
        ? "luau-lsp ran."
        : `luau-lsp ran without Roblox's types: put its ${DEFINITIONS[0]} in the project folder.`,
    };
  } catch (error) {
    signal.throwIfAborted();
    return { findings: [], status: `Types were not checked: luau-lsp failed: ${messageOf(error)}` };
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
