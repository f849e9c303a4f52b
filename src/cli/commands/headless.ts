import { type Command, Option } from "commander";
import { DEVICE_NAMES } from "../../contract/devices.ts";
import { action } from "./action.ts";

export function addHeadlessCommands(program: Command): void {
  program
    .command("headless")
    .description("Open a place without Studio")
    .argument("[file]", "a place or model file, or a Rojo project; without one, an example place")
    .option("--place-id <id>", "the PlaceId that it reports", "0")
    .option("--name <name>", "the name that it reports")
    .option("--plugin <file>", "a plugin to run in place of ours")
    .option("--recover", "open the unsaved edits that an earlier window left")
    .addOption(new Option("--template <name>", "start from an empty place, with no file").choices(["baseplate"]))
    .option("--data <file>", "keep data stores, passes and badges in this JSON file between runs")
    .option("--assets <folder>", "load models by id from files such as 123.rbxm")
    .option("--allow-http", "let the game send HTTP requests")
    .option("--seed <number>", "draw the same random numbers in every run")
    .addOption(new Option("--of-hub").hideHelp())
    .option("--run <script>", "run this Luau file, then exit")
    .option("--play", "run the script in a playtest")
    .option("--timeout <seconds>", "how long the script may take, in game time")
    .option("--save <file>", "save the place there if the script passes")
    .option("--screenshot <file>", "draw the place, or with --play the player's view, as a PNG; then exit")
    .addOption(new Option("--device <name>", "the screen to simulate").choices(DEVICE_NAMES))
    .option("--overwrite", "let --save or --screenshot name an existing file")
    .option("--force", "let --save replace work that this run has not seen")
    .action(action(() => import("../../headless/command/index.ts")));
}
