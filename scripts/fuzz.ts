import { runWithBinary } from "./with-binary.ts";

await runWithBinary(["test/fuzz/run.ts", ...process.argv.slice(2)]);
