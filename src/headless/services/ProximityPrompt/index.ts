// https://create.roblox.com/docs/reference/engine/classes/ProximityPrompt
import { define, FIRED } from "../define";
import { beginHold, endHold } from "./showing";

define("ProximityPrompt", {
  modelled: {
    PromptButtonHoldBegan: FIRED,
    PromptButtonHoldEnded: FIRED,
    PromptShown: FIRED,
    PromptHidden: FIRED,
    Triggered: FIRED,
    TriggerEnded: FIRED,
    InputHoldBegin: beginHold,
    InputHoldEnd: endHold,
  },
});
