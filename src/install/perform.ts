import { Failure } from "../contract/errors.ts";
import type { Step } from "./setup.ts";

/** The flags that every set-up command takes. */

export interface Consent {
  yes?: boolean;
  dryRun?: boolean;
  keepOld?: boolean;
  /** The command's own change is what was asked for, so only displacing another server needs a question. */
  implied?: true;
}

export type Outcome = "done" | "caveats" | "incomplete" | "shown" | "declined";

export const canAsk = (): boolean => process.stdin.isTTY === true && process.stdout.isTTY === true;
export const exitCode = (outcome: Outcome): number => (outcome === "incomplete" || outcome === "declined" ? 1 : 0);

/** Shows the steps, asks once, and does them. One that fails does not stop the others, unless they need it. */
export async function perform(plan: (keepOld: boolean) => Promise<Step[]>, consent: Consent): Promise<Outcome> {
  let steps = await plan(consent.keepOld === true);
  for (const { summary, apply, problem, caveat } of steps) {
    console.log(`  ${problem || caveat ? "!" : apply ? "+" : "="} ${summary}`);
  }
  if (consent.dryRun) {
    report(steps.flatMap(({ problem }) => problem ?? []));
    console.log("\nNothing was changed.");
    return "shown";
  }
  const displaces = steps.some((step) => step.displaces);
  if (!consent.yes && (consent.implied ? displaces : steps.some(({ apply }) => apply))) {
    const answer = await ask(displaces);
    if (answer === "no") {
      console.log("Nothing was changed.");
      return "declined";
    }
    if (answer === "keep-old") steps = await plan(true);
  }

  const problems = steps.flatMap(({ problem }) => problem ?? []);
  const remarks: string[] = [];
  for (const { apply, essential } of steps) {
    try {
      const remark = await apply?.();
      if (remark) remarks.push(`  ${remark}`);
    } catch (thrown) {
      if (essential) throw thrown;
      problems.push(Failure.from(thrown));
    }
  }
  if (remarks.length > 0) console.log(`\n${remarks.join("\n")}`);
  report(problems);
  if (problems.length > 0) return "incomplete";
  return steps.some(({ caveat }) => caveat) ? "caveats" : "done";
}

function report(problems: Failure[]): void {
  for (const { message, hint } of problems) console.error(`\n${message}\n${hint}`);
}

async function ask(displaces: boolean): Promise<"yes" | "keep-old" | "no"> {
  if (!canAsk()) {
    throw new Failure("needs_person", "Nothing was changed: there is no terminal to ask in.", "Add --yes to go ahead.");
  }
  const { select } = await import("@clack/prompts");
  const answer = await select({
    message: "Go ahead? Press Enter for yes.",
    options: [
      { value: "yes", label: "Yes" },
      ...(displaces
        ? [{ value: "keep-old", label: "Yes, but keep the old servers", hint: "they may hold the port" }]
        : []),
      { value: "no", label: "No" },
    ],
  });
  return answer === "yes" || answer === "keep-old" ? answer : "no";
}
