import { existsSync, readFileSync } from "node:fs";
import { Failure } from "../contract/errors.ts";
import { ConfigDocument, type ConfigFile } from "./config/document.ts";
import { valueAt } from "./config/format.ts";
import { ENTRY_NAME, ENTRY_NAMES } from "./entry.ts";
import { type ChangedConfig, readReceipt, updateReceipt } from "./receipt.ts";
import { launchOf, type Setup, type Step } from "./setup.ts";

/** Takes this program out of each client, and puts back what it displaced. */
export function unregister(setup: Setup, files: ConfigFile[]): Step[] {
  const { home } = setup.settings;
  const { configs } = readReceipt(home);
  const { command } = launchOf(setup);
  return files
    .filter((file) => existsSync(file.path))
    .flatMap((file): Step[] => {
      const recorded = configs.find((known) => known.file.path === file.path);
      // Our own entry goes even where the record of it was lost.
      const own = ENTRY_NAMES.map((name) => ({ path: [file.section, name], command }));
      const entries = [...(recorded?.entries ?? []), ...own];
      const config = { file, madeFile: false, madeSection: false, ...recorded, entries };
      try {
        const { actions } = revert(config);
        return actions.length > 0
          ? [{ summary: `${file.client}: ${actions.join("; ")} (${file.path})`, apply: () => save(home, config) }]
          : [];
      } catch (thrown) {
        if (!recorded && !mentionsUs(file)) return [];
        const { code, message, hint } = Failure.from(thrown);
        const problem = new Failure(code, message, `${hint} Or remove ${ENTRY_NAME} from it by hand, if it is there.`);
        return [{ summary: `${file.client}: cannot be edited (${file.path})`, problem }];
      }
    });
}

/** A broken file that install left alone may since have had the entry pasted into it. */
function mentionsUs({ path }: ConfigFile): boolean {
  try {
    return readFileSync(path).includes(ENTRY_NAME);
  } catch {
    return false;
  }
}

function revert({ file, madeSection, entries }: ChangedConfig): { document: ConfigDocument; actions: string[] } {
  const document = new ConfigDocument(file);
  const actions: string[] = [];
  for (const { path, command, before } of entries) {
    const current = document.get(path);
    const asWeLeftIt = command === undefined ? current === undefined : valueAt(current, ["command"]) === command;
    if (!asWeLeftIt) continue;
    document.set(path, before);
    actions.push(`${before === undefined ? "remove" : "put back the earlier"} ${path.at(-1)}`);
  }
  if (madeSection && Bun.deepEquals(document.get([file.section]), {})) document.set([file.section], undefined);
  return { document, actions };
}

async function save(home: string, config: ChangedConfig): Promise<string | undefined> {
  const { document } = revert(config);
  const backup = await (config.madeFile && document.isDisposable ? document.delete(home) : document.save(home));
  await updateReceipt(home, (receipt) => {
    receipt.configs = receipt.configs.filter(({ file }) => file.path !== config.file.path);
  });
  return `Backup: ${backup}`;
}
