// https://create.roblox.com/docs/reference/engine/classes/Motor6D
import { define } from "../define";

define("Motor6D", { modelled: { Transform: { initial: CFrame.identity } } });
