import { resolve } from "node:path";
import { runWithBinary } from "./with-binary.ts";

// npm runs scripts from the package's folder, and says in INIT_CWD where it was called.
const [folder, ...rest] = process.argv.slice(2);
await runWithBinary(["test/corpus/run.ts", ...(folder ? [resolve(process.env.INIT_CWD ?? ".", folder), ...rest] : [])]);
