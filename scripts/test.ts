import { runWithBinary } from "./with-binary.ts";

const args = process.argv.slice(2);
// The slow tests build and install the program, so they run alone and only when they are named.
const scope = args.some((arg) => arg.includes("slow")) ? [] : ["--parallel=4", "--path-ignore-patterns=**/slow/**"];
// The limit only ends a test that hangs: no test asserts on speed.
await runWithBinary(["test", "--timeout", "180000", ...scope, ...args]);
