import { outlineOfFile } from "../analysis/file-outline.ts";
import { JOBS } from "../analysis/jobs.ts";
import { reportOf } from "../analysis/report.ts";
import { reportText } from "../contract/analysis.ts";
import type { Severity } from "../contract/findings.ts";
import { typeErrors } from "../features/analysis/type-checker.ts";
import { PlaceFile } from "../headless/files/place-file.ts";

export async function run(path: string, { severity, json }: { severity: Severity; json?: boolean }): Promise<number> {
  const { services, isModel } = new PlaceFile(path);
  const outline = outlineOfFile(services, isModel);
  const checked = JOBS.check(outline);
  const types = await typeErrors(outline, checked, {
    caller: { project: process.cwd() },
    signal: new AbortController().signal,
  });
  const compile = async (keys: string[]): Promise<string[]> => {
    const texts = new Map(outline.texts.map(({ key, text }) => [key, text]));
    const { compileProblems } = await import("../headless/session/compile.ts");
    return compileProblems(keys.map((key) => texts.get(key) ?? ""));
  };
  const findings = [...checked.findings, ...types.findings];
  const report = await reportOf({ ...checked, findings }, compile, {
    severity,
    limit: Number.POSITIVE_INFINITY,
    typeChecker: types.status,
  });
  console.log(json ? JSON.stringify(report, null, 2) : reportText(report));
  return report.errors > 0 ? 1 : 0;
}
