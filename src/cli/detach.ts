import { selfCommand } from "../system/self.ts";

/** Starts the hub and ends, so that the hub descends from no client. Some clients end a server's whole process tree. */
export function run(): number {
  Bun.spawn(selfCommand("serve"), {
    stdio: ["ignore", "ignore", "inherit"],
    detached: true,
    windowsHide: true,
  }).unref();
  return 0;
}
