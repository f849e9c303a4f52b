import { Failure } from "../contract/errors.ts";
import { PRODUCT, VERSION } from "../contract/version.ts";
import { currentSetup } from "../install/setup.ts";
import { checkClients } from "./clients.ts";
import { checkExtras } from "./extras.ts";
import { type Finding, fail } from "./finding.ts";
import { checkHub } from "./hub.ts";
import { checkPlugin } from "./plugin.ts";
import { checkStorage } from "./storage.ts";

export async function run(values: { pluginsDir?: string }): Promise<number> {
  const setup = currentSetup();
  const checks: Record<string, Promise<Finding[]>> = {
    Hub: checkHub(setup),
    Plugin: checkPlugin(setup, values.pluginsDir),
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
