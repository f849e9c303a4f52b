// https://create.roblox.com/docs/reference/engine/classes/ProximityPromptService
import { define, FIRED } from "../define";

define("ProximityPromptService", {
  modelled: {
    PromptButtonHoldBegan: FIRED,
    PromptButtonHoldEnded: FIRED,
    PromptShown: FIRED,
    PromptHidden: FIRED,
    PromptTriggered: FIRED,
    PromptTriggerEnded: FIRED,
  },
});
