import { parseArgs } from "node:util";
import { Failure } from "../contract/errors.ts";
import { PRODUCT, VERSION } from "../contract/version.ts";
import { currentSetup } from "../install/setup.ts";
import { checkClients } from "./doctor/clients.ts";
import { checkExtras } from "./doctor/extras.ts";
import { type Finding, fail } from "./doctor/finding.ts";
import { checkHub } from "./doctor/hub.ts";
import { checkPlugin } from "./doctor/plugin.ts";
import { checkStorage } from "./doctor/storage.ts";

export async function run(args: string[]): Promise<number> {
  if (args.includes("--self-test")) {
    const { selfTest } = await import("./self-test.ts");
    return selfTest(args.filter((arg) => arg !== "--self-test"));
  }
  const { values } = parseArgs({ args, options: { "plugins-dir": { type: "string" }, yes: { type: "boolean" } } });
  const setup = currentSetup();
  const checks: Record<string, Promise<Finding[]>> = {
    Hub: checkHub(setup),
    Plugin: checkPlugin(setup, values["plugins-dir"]),
    Clients: checkClients(setup),
    Storage: checkStorage(setup),
    Uploads: checkExtras(setup),
  };
  const settled = Object.entries(checks).map(([subject, check]) =>
    check.catch((thrown) => {
      const { message, hint } = Failure.from(thrown);
      return [fail(subject, message, hint)];
    }),
  );
  const findings = (await Promise.all(settled)).flat();

  console.log(`${PRODUCT} ${VERSION} on ${process.platform} ${process.arch}\n`);
  const width = Math.max(...findings.map(({ subject }) => subject.length));
  for (const { level, subject, detail, fix } of findings) {
    console.log(`${(level === "fail" ? "FAIL" : level).padEnd(4)}  ${subject.padEnd(width)}  ${detail}`);
    if (fix) console.log(`${"".padEnd(width + 8)}Fix: ${fix}`);
  }
  const failures = findings.filter(({ level }) => level === "fail").length;
  console.log(failures === 0 ? "\nNo check failed." : `\n${failures} failed.`);
  return failures === 0 ? 0 : 1;
}
