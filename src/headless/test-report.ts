import type { Refusal, TestReport } from "../contract/engine.ts";
import type { DataModel } from "./data-model.ts";
import type { HostFunctions } from "./vm/machine.ts";
import { bytesOf, type LuauString } from "./vm/wire.ts";

/** A script in a loop can make a new text for every error. */
const MOST_ERRORS_PER_REFUSAL = 1000;

export const emptyReport = (): TestReport => ({ refusals: [], approximated: [], waits: [] });

/** What luau/gaps.luau tells the host, written into a report. */
export function reportFunctions({ refusals, approximated }: TestReport, source: string): HostFunctions {
  return {
    refused: (refusal: Refusal, thread: string | undefined) =>
      refusals.push({ ...refusal, source, thread, errors: [] }) - 1,
    consequence(id: number, text: LuauString) {
      const [{ errors }, error] = [refusals[id], bytesOf(text).toString()];
      if (errors.length < MOST_ERRORS_PER_REFUSAL && !errors.includes(error)) errors.push(error);
    },
    approximated: (member: string) => void (approximated.includes(member) || approximated.push(member)),
  };
}

export async function collectWaits(report: TestReport, dataModel: DataModel): Promise<void> {
  const waits = await dataModel.ask<TestReport["waits"]>("waits").catch(() => []);
  report.waits.push(...waits.map((wait) => ({ ...wait, source: dataModel.name })));
}
