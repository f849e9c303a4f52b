import { existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import { messageOf } from "../contract/errors.ts";
import { abandonedEdits } from "../headless/files/recovery-files.ts";
import type { Setup } from "../install/setup.ts";
import { writeAtomically } from "../system/files.ts";
import { type Finding, fail, note } from "./finding.ts";

const PROBE_BYTES = 1024 * 1024;

/** Whether the config folder still takes files, and which unsaved edits wait in it. */
export async function checkStorage({ settings: { home } }: Setup): Promise<Finding[]> {
  const findings = abandonedEdits(home).map(({ path, file }) =>
    note(
      "Unsaved edits",
      `${path}${file ? `, for ${file}` : ""}`,
      `Open ${file ? "the place with `headless FILE --recover`" : "it"}, or delete it.`,
    ),
  );
  const probe = join(home, `probe-${process.pid}`);
  try {
    if (existsSync(home)) await writeAtomically(probe, new Uint8Array(PROBE_BYTES));
    rmSync(probe, { force: true });
    return findings;
  } catch (error) {
    return [
      fail(
        "Config folder",
        `${home} cannot be written: ${messageOf(error)}`,
        "Free some space there. Until then, edits are refused.",
      ),
      ...findings,
    ];
  }
}
