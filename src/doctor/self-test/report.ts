import { homedir } from "node:os";
import { readSettings } from "../../config/settings.ts";
import { exportPath, writeAtomically } from "../../system/files.ts";

/** Tokens, keys and signed cookies are all long runs of these, and no word or path in a row is. */
const SECRET = /[\w+=|-]{40,}/g;

/** What the self-test prints, kept for `--report`. */
export class Report {
  private readonly lines: string[] = [];
  private readonly path: string | undefined;

  /** A bad file name is refused now, and not after the test. */
  constructor(typed: string | undefined) {
    const rules = { extensions: [".md", ".txt"], overwrite: false, home: readSettings().home, project: process.cwd() };
    this.path = typed === undefined ? undefined : exportPath(typed, rules);
  }

  print(line: string): void {
    console.log(line);
    this.lines.push(line);
  }

  async save(): Promise<void> {
    if (this.path === undefined) return;
    await writeAtomically(this.path, withoutSecrets(`${this.lines.join("\n")}\n`));
    console.log(`The report is in ${this.path}.`);
  }
}

/** An error's text can quote a path with the user's name in it, or anything that the game printed. */
export function withoutSecrets(text: string): string {
  const home = homedir();
  const spellings = home.length > 1 ? [home, home.replaceAll("\\", "/"), home.replaceAll("\\", "\\\\")] : [];
  return spellings.reduce((rest, each) => rest.replaceAll(each, "~"), text).replace(SECRET, "(removed)");
}
