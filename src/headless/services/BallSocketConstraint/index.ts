// https://create.roblox.com/docs/reference/engine/classes/BallSocketConstraint
import { define } from "../define";
import { aliasOf } from "../property-specs";

define("BallSocketConstraint", { modelled: { MaxFrictionTorque: aliasOf("MaxFrictionTorqueXml") } });
