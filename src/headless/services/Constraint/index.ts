// https://create.roblox.com/docs/reference/engine/classes/Constraint
import { define } from "../define";
import { JOINING } from "../JointInstance/assemblies";
import { isConstraintActive } from "./following";

define("Constraint", { modelled: { Active: { get: isConstraintActive }, Attachment0: JOINING, Attachment1: JOINING } });
