import { OPERATIONS } from "../contract/index.ts";
import { OPT_IN_TOOLSETS, type Toolset } from "../contract/toolsets.ts";
import { listedOperations, type ToolFilter } from "./tools.ts";

const OPENING = "Tools to read, edit, play and test Roblox games, in Roblox Studio or in a headless window without it.";

/** Each line is given only where the tool that it starts from is listed. */
const ADVICE: [tool: string, line: string][] = [
  [
    "get_studio_mode",
    "Start with get_studio_mode. With several windows, pass instance_id from get_connected_instances.",
  ],
  ["open_place", "With no window, open_place opens a place file or a Rojo project."],
  ["describe_place", "In an unfamiliar game, begin with describe_place."],
  ["check_scripts", "After editing scripts, run check_scripts. Before renaming or deleting, run find_references."],
  [
    "get_instance_tree",
    'Look before you change: get_instance_tree, find_instances, get_properties. Paths are like game.Workspace["My Part"]. Check members with get_api.',
  ],
  [
    "read_script",
    "Read code with search_scripts and read_script. Where a result names a file, edit that file on disk.",
  ],
  [
    "edit_instances",
    "Prefer edit_instances, batch_apply and edit_scripts to run_code: each is checked, all or nothing, and one undo.",
  ],
  [
    "run_script_in_play_mode",
    "Prove a change with run_tests or run_script_in_play_mode. Only the verdict passed is success. Changes made in a playtest vanish when it stops.",
  ],
  ["save_place", "A headless window keeps edits in memory until save_place."],
  ["get_call_status", "After a timeout, ask get_call_status before you repeat a write."],
];

/** How to work with this server. Some clients show a model only this at first, and cut it at 2,000 characters. */
export function instructionsFor(filter: ToolFilter): string {
  const listed = new Set(listedOperations(filter).map(({ name }) => name));
  const advice = ADVICE.filter(([tool]) => listed.has(tool)).map(([, line]) => line);
  const offered = Object.entries(OPT_IN_TOOLSETS)
    .filter(
      ([name]) => !filter.toolsets.includes(name as Toolset) && OPERATIONS.some(({ toolset }) => toolset === name),
    )
    .map(([name, purpose]) => `${name} (${purpose})`);
  const more = `More toolsets exist: ${offered.join(" and ")}. The user turns one on by adding --toolsets default,NAME to this server's arguments.`;
  return [OPENING, ...advice, ...(offered.length > 0 ? [more] : [])].join("\n");
}
