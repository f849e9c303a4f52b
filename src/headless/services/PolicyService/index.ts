// https://create.roblox.com/docs/reference/engine/classes/PolicyService
import * as values from "../../luau/model/values";
import { define } from "../define";
import { policies } from "../web/accounts";
import { idText, request, userIdOf } from "../web/backend";

/** That of an adult in a country with no restrictions. */
export const USUAL_POLICY: Record<string, unknown> = {
  AreAdsAllowed: true,
  ArePaidRandomItemsRestricted: false,
  AllowedExternalLinkReferences: [],
  IsContentSharingAllowed: true,
  IsEligibleToPurchaseCommerceProduct: true,
  IsEligibleToPurchaseSubscription: true,
  IsPaidItemTradingAllowed: true,
  IsPhotoToAvatarAllowed: true,
  IsSubjectToChinaPolicies: false,
  IsEndlessContentLoadAllowed: true,
  IsEndlessContentAutoplayAllowed: true,
};

define("PolicyService", {
  approximated: {
    GetPolicyInfoForPlayerAsync: (_, player) => {
      request("PolicyService", "GetPolicyInfoForPlayerAsync");
      return { ...values.copy(USUAL_POLICY), ...policies.get(idText(userIdOf(player))) };
    },
  },
});
