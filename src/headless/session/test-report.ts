import type { TestReport } from "../../contract/engine.ts";
import { bytesOf, type LuauString } from "../vm/wire.ts";
import type { DataModel } from "./data-model.ts";

/** A script in a loop can make a new text for every error. */
const MOST_ERRORS_PER_REFUSAL = 1000;

export const emptyReport = (): TestReport => ({ refusals: [], approximated: [], waits: [] });

export type ReportCalls = Pick<HostCalls, "refused" | "consequence" | "approximated">;

/** What luau/gaps.luau tells the host, written into a report. */
export function reportFunctions({ refusals, approximated }: TestReport, source: string): ReportCalls {
  return {
    refused: (refusal, thread) => refusals.push({ ...refusal, source, thread, errors: [] }) - 1,
    consequence(id: number, text: LuauString) {
      const [{ errors }, error] = [refusals[id], bytesOf(text).toString()];
      if (errors.length < MOST_ERRORS_PER_REFUSAL && !errors.includes(error)) errors.push(error);
    },
    approximated: (member: string) => void (approximated.includes(member) || approximated.push(member)),
  };
}

export async function collectWaits(report: TestReport, dataModel: DataModel): Promise<void> {
  const waits = await dataModel.ask("waits").catch(() => []);
  report.waits.push(...waits.map((wait) => ({ ...wait, source: dataModel.name })));
}
