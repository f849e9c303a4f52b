import { rmSync } from "node:fs";
import { tempFolder } from "../../test/support/hub.ts";
import { figure, information, median, type Row } from "./report/figures.ts";
import { startOurs, startRival } from "./rival/contenders.ts";
import { installRival, RIVAL_PACKAGE, RIVAL_VERSION } from "./rival/install.ts";
import { callMany, type Figures, IN_FLIGHT, race } from "./rival/race.ts";
import { mebibytes } from "./rival/usage.ts";

const RUNS = 5;
const MOST_TOOL_BYTES = 50_000;
const MOST_GROWTH = 0.2;
/** The runtime takes about ten seconds of rest to hand freed pages back. */
const SETTLE_MILLISECONDS = 12_000;

/** The limits are multiples of the rival's figure. */
const COMPARISONS: { measure: string; of: keyof Figures; unit: string; most?: number; least?: number }[] = [
  { measure: "Spawn to `tools/list`", of: "startMilliseconds", unit: " ms", most: 0.1 },
  { measure: "Round trip over MCP, median", of: "medianMilliseconds", unit: " ms", most: 1 },
  { measure: "Round trip over MCP, p99", of: "p99Milliseconds", unit: " ms", most: 1 },
  { measure: `Calls per second, ${IN_FLIGHT} in flight`, of: "callsPerSecond", unit: "", least: 1 },
  { measure: "Processor time per call, adapter and hub", of: "processorMillisecondsPerCall", unit: " ms" },
  { measure: "Idle memory, adapter and hub, RSS", of: "idleRss", unit: " MiB", most: 0.9 },
  { measure: "Idle memory, adapter and hub, PSS (shared pages count once)", of: "idlePss", unit: " MiB" },
];

export async function measure(): Promise<Row[]> {
  const folder = tempFolder();
  const ours: Figures[] = [];
  const theirs: Figures[] = [];
  try {
    const command = await installRival(folder);
    const starts = [startOurs, () => startRival(command)];
    for (let run = 0; run < RUNS; run++) {
      const [our, their] = run % 2 === 0 ? await race(starts) : (await race(starts.toReversed())).reverse();
      ours.push(our);
      theirs.push(their);
    }
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
  const tools = ({ toolBytes, toolCount }: Figures): string => `${figure(toolBytes)} bytes for ${toolCount} tools`;
  return [
    information("The rival", `${RIVAL_PACKAGE} ${RIVAL_VERSION} on Node 22; medians of ${RUNS} runs`),
    ...compare(ours, theirs),
    {
      measure: "`tools/list`",
      value: `${tools(ours[0])}; the rival has ${tools(theirs[0])}`,
      target: `at most ${figure(MOST_TOOL_BYTES)} bytes`,
      met: ours[0].toolBytes <= MOST_TOOL_BYTES,
    },
    ...(await growth()),
  ];
}

function compare(ours: Figures[], theirs: Figures[]): Row[] {
  return COMPARISONS.flatMap(({ measure, of, unit, most, least }) => {
    const [our, their] = [ours, theirs].map((runs) => median(runs.map((run) => run[of])));
    const ratio = our / their;
    if (Number.isNaN(ratio)) return [];
    return {
      measure,
      value: `${figure(our)}${unit}, ${ratio.toFixed(2)} times the rival's ${figure(their)}${unit}`,
      target: most ? `at most ${most} times` : least ? `at least ${least} times` : "",
      met: ratio <= (most ?? ratio) && ratio >= (least ?? ratio),
    };
  });
}

async function growth(): Promise<Row[]> {
  const ours = await startOurs();
  const hubMemoryAfter = async (calls: number): Promise<number> => {
    await callMany(ours, calls);
    await Bun.sleep(SETTLE_MILLISECONDS);
    return mebibytes(ours.pids.slice(1), "Rss");
  };
  try {
    const early = await hubMemoryAfter(10_000);
    if (Number.isNaN(early)) return [];
    const late = await hubMemoryAfter(90_000);
    return [
      {
        measure: "Hub memory after 100,000 calls, RSS at rest",
        value: `${figure(late)} MiB, ${(late / early).toFixed(2)} times the ${figure(early)} MiB after 10,000`,
        target: `at most ${1 + MOST_GROWTH} times`,
        met: late <= early * (1 + MOST_GROWTH),
      },
    ];
  } finally {
    await ours.stop();
  }
}
