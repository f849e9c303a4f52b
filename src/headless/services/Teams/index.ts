// https://create.roblox.com/docs/reference/engine/classes/Teams
import { define } from "../define";
import { allTeams } from "../Team/membership";

define("Teams", { modelled: { GetTeams: allTeams } });
