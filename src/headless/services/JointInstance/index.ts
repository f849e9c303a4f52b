// https://create.roblox.com/docs/reference/engine/classes/JointInstance
import { define } from "../define";
import { JOINING } from "./assemblies";
import { isActive } from "./moving";

define("JointInstance", {
  modelled: { Part0: JOINING, Part1: JOINING, C0: JOINING, C1: JOINING, Enabled: JOINING, Active: { get: isActive } },
});
