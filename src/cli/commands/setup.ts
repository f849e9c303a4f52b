import type { Command } from "commander";
import { action } from "./action.ts";

const KEEP_OLD = ["--keep-old", "leave other Roblox MCP servers and their plugins in place"] as const;
const PLUGINS_DIR = ["--plugins-dir <folder>", "Studio's plugins folder"] as const;

function changing(command: Command): Command {
  return command.option("-y, --yes", "ask nothing").option("--dry-run", "show the plan and change nothing");
}

function choosing(command: Command): Command {
  const collect = (list: string, earlier: string[] = []): string[] => [...earlier, list];
  return changing(command)
    .option("--client <names>", "only these MCP clients, separated by commas", collect)
    .option(...PLUGINS_DIR);
}

function addCredentialsCommands(program: Command): void {
  const credentials = program.command("credentials").description("Store Open Cloud credentials for every client");
  const load = () => import("../credentials.ts");
  credentials
    .command("set")
    .description("Store an API key, from a prompt or standard input")
    .option("--oauth", "store an OAuth app's id and secret instead, one a line")
    .allowExcessArguments()
    .action((options, command) => action(load, "set")(command.args, options));
  credentials.command("status").description("Say what is stored, without showing it").action(action(load, "status"));
  credentials.command("clear").description("Remove what is stored").action(action(load, "clear"));
}

export function addSetupCommands(program: Command): void {
  choosing(program.command("install").description("Set up Studio and your MCP clients"))
    .option(...KEEP_OLD)
    .action(action(() => import("../install.ts")));
  changing(program.command("install-plugin").description("Install only the Studio plugin"))
    .option(...PLUGINS_DIR)
    .option(...KEEP_OLD)
    .action(action(() => import("../install-plugin.ts")));
  choosing(program.command("uninstall").description("Remove what install added")).action(
    action(() => import("../uninstall.ts")),
  );
  changing(program.command("init").description("Pin this project to one place"))
    .option("--place-id <id>", "its PlaceId or address")
    .option("--name <name>", "its name, if it is unpublished")
    .option(...KEEP_OLD)
    .action(action(() => import("../init.ts")));
  addCredentialsCommands(program);
  program
    .command("doctor")
    .description("Check the set-up, and say how to fix it")
    .option(...PLUGINS_DIR)
    .option("--self-test", "try the tools in an open window")
    .option("-y, --yes", "let the self-test start a playtest")
    .option("--slow", "let it also hang Studio on purpose, and start three players")
    .option("--report <file>", "write its table to a new .md file, for a bug report")
    .option("--instance-id <id>", "the window for the self-test")
    .option("--cloud <alias>", "compare our engine with Roblox's, in this place of the signed policy")
    .action((options) =>
      options.cloud
        ? action(() => import("../../doctor/cloud.ts"))(options.cloud)
        : options.selfTest
          ? action(() => import("../../doctor/self-test/index.ts"), "selfTest")(options)
          : action(() => import("../../doctor/index.ts"))(options),
    );
}
