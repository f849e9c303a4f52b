import { shellCaller } from "../client/caller.ts";
import { HubClient } from "../client/client.ts";
import { readSettings } from "../config/settings.ts";
import { runInCloud } from "../contract/live.ts";
import { HeadlessWindow } from "../headless/session/window.ts";
import { PROBE_SCRIPT, PROBES } from "./cloud-probes.ts";

async function onOurEngine(): Promise<string[]> {
  let printed = "[]";
  const window = await HeadlessWindow.open({
    services: [],
    name: "Probes",
    placeId: 0,
    onOutput: ({ text }) => {
      printed = text;
    },
    onCrash: console.error,
  });
  await window.edit.ask(
    "runScript",
    "probes",
    `print(game:GetService("HttpService"):JSONEncode((function() ${PROBE_SCRIPT} end)()))`,
  );
  await window.close();
  return JSON.parse(printed);
}

/** Runs the same checks on our engine and on Roblox's, and prints where they differ. */
export async function run(place: string): Promise<number> {
  const { returned } = await new HubClient(readSettings(), shellCaller()).call(runInCloud, {
    place,
    code: PROBE_SCRIPT,
  });
  const [theirs, ours] = [returned[0] as string[] | undefined, await onOurEngine()];
  const names = Object.keys(PROBES);
  const differing = [...names.entries()].filter(([index]) => theirs?.[index] !== ours[index]);
  for (const [index, name] of differing)
    console.log(`DIFFERS  ${name}\n  Roblox: ${theirs?.[index]}\n  ours:   ${ours[index]}`);
  console.log(
    `${names.length - differing.length} of ${names.length} checks give the same result on Roblox's engine and on ours.`,
  );
  return differing.length > 0 ? 1 : 0;
}
