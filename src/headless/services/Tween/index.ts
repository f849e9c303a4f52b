// https://create.roblox.com/docs/reference/engine/classes/Tween
import * as store from "../../luau/model/store";
import { define } from "../define";

define("Tween", { modelled: { Instance: { initial: store.NONE }, TweenInfo: { initial: store.NONE } } });
