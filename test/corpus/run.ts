// Plays every place in a folder, and ranks what the engine refused by the number of games that it stopped.
import { readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { program, runProcess, startHub } from "../support/hub.ts";

const [folder, given = "30"] = process.argv.slice(2);
const seconds = Number(given);
/** Wall time too, in which a large place must also open. */
const PATIENCE_SECONDS = 120;

if (!folder || !statSync(folder, { throwIfNoEntry: false })?.isDirectory() || !(seconds > 0)) {
  console.error("Usage: npm run corpus -- FOLDER [GAME_SECONDS]\nFOLDER holds .rbxl or .rbxlx files.");
  process.exit(2);
}
const places = readdirSync(folder, { recursive: true, encoding: "utf8" })
  .filter((name) => /\.rbxlx?$/i.test(name))
  .sort();
if (places.length === 0) {
  console.error(`${folder} holds no .rbxl or .rbxlx file. Build a Rojo project first, with \`rojo build\`.`);
  process.exit(2);
}

const hub = await startHub({ start: false });
const script = join(hub.project, "play.luau");
writeFileSync(script, `task.wait(${seconds})`);
const stoppedBy = new Map<string, string[]>();
const verdicts: string[] = [];

for (const place of places) {
  const options = ["--run", script, "--play", "--seed", "1", "--timeout", String(seconds + PATIENCE_SECONDS)];
  const { stderr } = await runProcess([...program, "headless", join(folder, place), ...options], { env: hub.env });
  const verdict = /^Verdict: (\w+)/m.exec(stderr)?.[1] ?? "unreadable";
  const refused = new Set(stderr.match(/^Not modelled: .*/gm)?.map((line) => line.slice(line.lastIndexOf(": ") + 2)));
  for (const member of refused) stoppedBy.getOrInsert(member, []).push(place);
  verdicts.push(verdict);
  console.log(`${verdict.padEnd(12)} ${place}`);
  const lines = stderr.split("\n").filter((line) => !line.includes("needs Roblox Studio"));
  const cause = lines.find((line) => /^\[[\w-]+\] .+:\d+: |^Still waiting|^Verdict: failed\./.test(line)) ?? lines[0];
  if (verdict === "failed" || verdict === "unreadable") console.log(`${" ".repeat(13)}${cause.slice(0, 200)}`);
}
await hub.close();

const tally = Object.entries(Object.groupBy(verdicts, (verdict) => verdict)).map(
  ([name, all]) => `${all.length} ${name}`,
);
console.log(`\n${tally.join(", ")}`);
if (stoppedBy.size > 0) console.log("\nGames  Refused member");
for (const [member, games] of [...stoppedBy].sort((a, b) => b[1].length - a[1].length || a[0].localeCompare(b[0]))) {
  console.log(`${String(games.length).padStart(5)}  ${member} (${games.slice(0, 3).join(", ")})`);
}
