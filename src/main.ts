import { Failure } from "./contract/errors.ts";
import { nearestHint } from "./contract/nearest.ts";
import { PRODUCT, VERSION } from "./contract/version.ts";
import { serveThread } from "./home/threads.ts";

interface Command {
  load(): Promise<{ run(args: string[]): Promise<number> }>;
  /** Arguments and purpose. Commands that only this program runs have none. */
  help?: [string, string];
}

const COMMANDS: Record<string, Command> = {
  "--stdio": {
    load: () => import("./cli/stdio.ts"),
    help: ["[--toolsets A,B] [--read-only]", "Serve MCP to a client"],
  },
  install: {
    load: () => import("./cli/install.ts"),
    help: ["[--yes] [--dry-run] [--client A,B] [--plugins-dir DIR] [--keep-old]", "Set up Studio and your MCP clients"],
  },
  "install-plugin": {
    load: () => import("./cli/install-plugin.ts"),
    help: ["[--dry-run] [--plugins-dir DIR] [--keep-old]", "Install only the Studio plugin"],
  },
  uninstall: {
    load: () => import("./cli/uninstall.ts"),
    help: ["[--yes] [--dry-run] [--client A,B] [--plugins-dir DIR]", "Remove what install added"],
  },
  init: {
    load: () => import("./cli/init.ts"),
    help: ["[--place-id N] [--name S] [--yes] [--dry-run] [--keep-old]", "Pin this project to one place"],
  },
  doctor: {
    load: () => import("./cli/doctor.ts"),
    help: ["[--plugins-dir DIR] [--self-test [--yes] [--instance-id ID]]", "Check the set-up, and say how to fix it"],
  },
  serve: { load: () => import("./cli/serve.ts"), help: ["", "Run the hub in the foreground"] },
  start: { load: () => import("./cli/start.ts"), help: ["", "Run the hub in the background"] },
  stop: { load: () => import("./cli/stop.ts"), help: ["", "Stop the hub"] },
  status: { load: () => import("./cli/status.ts"), help: ["[--open]", "List the windows, or open the status page"] },
  call: { load: () => import("./cli/call.ts"), help: ["TOOL [JSON | -] [--read-only]", "Run one operation"] },
  token: { load: () => import("./cli/token.ts"), help: ["", "Print the REST token"] },
  headless: {
    load: () => import("./cli/headless.ts"),
    help: [
      "[FILE] [--place-id N] [--name S] [--plugin FILE] [--recover] [--run SCRIPT [--play] [--timeout S] [--save OUT [--overwrite] [--force]]]",
      "Open a place without Studio",
    ],
  },
  policy: { load: () => import("./cli/policy.ts"), help: ["init | sign | status", "Manage the upload policy"] },
  generator: { load: () => import("./cli/generator.ts") },
};

function usage(names: string[]): string {
  return names
    .flatMap((name) => {
      const { help } = COMMANDS[name];
      return help ? [`  ${PRODUCT} ${name} ${help[0]}`.trimEnd(), `      ${help[1]}`] : [];
    })
    .join("\n");
}

async function main(argv: string[]): Promise<number> {
  const interactive = argv.length === 0 && process.stdin.isTTY && process.stdout.isTTY;
  const [name = interactive ? "install" : "--help", ...args] = argv.includes("--stdio") ? ["--stdio", ...argv] : argv;
  const known = Object.hasOwn(COMMANDS, name);
  if (name === "--version" || name === "-v") console.log(VERSION);
  else if (["--help", "-h", "help"].includes(name) || (known && args.includes("--help"))) {
    console.log(`${PRODUCT} ${VERSION}\n\n${usage(known ? [name] : Object.keys(COMMANDS))}`);
  } else if (known) {
    try {
      return await (await COMMANDS[name].load()).run(args);
    } catch (error) {
      if (!String((error as NodeJS.ErrnoException)?.code).startsWith("ERR_PARSE_ARGS")) throw error;
      throw new Failure("invalid_argument", (error as Error).message, `Usage:\n${usage([name])}`);
    }
  } else {
    const offered = Object.keys(COMMANDS).filter((each) => COMMANDS[each].help);
    throw new Failure("not_found", `There is no command "${name}".`, `${nearestHint(name, offered)} --help lists all.`);
  }
  return 0;
}

if (!Bun.isMainThread) {
  serveThread({
    script: async () => (await import("./cli/headless/script-thread.ts")).runScript,
    window: async () => (await import("./cli/headless/window-thread.ts")).serveWindow,
  });
} else
  main(process.argv.slice(2))
    .catch((error) => {
      const { message, hint } = Failure.from(error);
      console.error(`${message}\n${hint}`);
      return 1;
    })
    // Exiting drops what a slow pipe has not taken yet.
    .then((code) => process.stdout.end(() => process.exit(code)));
