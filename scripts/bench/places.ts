import { rmSync } from "node:fs";
import { join } from "node:path";
import { readRobloxFile, writeXml } from "../../src/rbxm/index.ts";
import { program, tempFolder } from "../../test/support/hub.ts";
import { largePlace } from "../../test/support/large-place.ts";
import { type Cost, costOfCommand, spelled } from "./report/cost.ts";
import type { Row } from "./report/figures.ts";

const RUNS = 3;
const MOST_SECONDS = 5;
const MOST_MEGABYTES = 1000;
/** Ten times the instances may cost this many times as much. */
const MOST_GROWTH = 12;

const costOf = (folder: string, args: string[]): Cost => costOfCommand([...program, "headless", ...args], folder, RUNS);

/** Each run counts the instances. */
async function costsAt(folder: string, count: number): Promise<Record<"binary" | "xml" | "xmlSaved", Cost>> {
  const [binary, xml, script] = ["place.rbxl", "place.rbxlx", "count.luau"].map((name) => join(folder, name));
  const bytes = largePlace(count);
  await Bun.write(binary, bytes);
  await Bun.write(xml, writeXml(readRobloxFile(bytes)));
  await Bun.write(script, `assert(#game:GetDescendants() >= ${count})`);
  return {
    binary: costOf(folder, [binary, "--run", script]),
    xml: costOf(folder, [xml, "--run", script]),
    xmlSaved: costOf(folder, [xml, "--run", script, "--save", join(folder, "saved.rbxlx"), "--force"]),
  };
}

function openRow(measure: string, cost: Cost): Row {
  return {
    measure,
    value: spelled(cost),
    target: `under ${MOST_SECONDS} s and 1 GB`,
    met: cost.seconds < MOST_SECONDS && cost.megabytes < MOST_MEGABYTES,
  };
}

function growthRow(small: Cost, large: Cost): Row {
  const [time, memory] = [large.seconds / small.seconds, large.megabytes / small.megabytes];
  return {
    measure: "The same, against 10,000 instances",
    value: `${time.toFixed(1)} times ${small.seconds.toFixed(1)} s, ${memory.toFixed(1)} times ${small.megabytes.toFixed(0)} MB`,
    target: `at most ${MOST_GROWTH} times`,
    met: time <= MOST_GROWTH && memory <= MOST_GROWTH,
  };
}

export async function measure(): Promise<Row[]> {
  const folder = tempFolder();
  const small = await costsAt(folder, 10_000);
  const large = await costsAt(folder, 100_000);
  rmSync(folder, { recursive: true });
  return [
    openRow("Open a binary place of 100,000 instances headless", large.binary),
    growthRow(small.binary, large.binary),
    openRow("Open an XML place of 100,000 instances headless", large.xml),
    growthRow(small.xml, large.xml),
    { measure: "Open that XML place and save it as XML", value: spelled(large.xmlSaved), target: "", met: true },
    growthRow(small.xmlSaved, large.xmlSaved),
  ];
}
