// https://create.roblox.com/docs/reference/engine/classes/LocalizationService
import * as tree from "../../luau/model/tree";
import { define } from "../define";
import { newTranslator } from "../LocalizationTable";
import { request } from "../web/backend";

const LOCALE = "en-us";

/** The tables on Roblox's servers are missing, so only those under the service are looked in. */
const translatorFor = (service: Node, locale: string): Translator =>
  newTranslator(locale, () => tree.descendants(service).filter((node) => node.class.isA.LocalizationTable === true));

define("LocalizationService", {
  approximated: {
    RobloxLocaleId: { get: () => LOCALE },
    SystemLocaleId: { get: () => LOCALE },
    GetCountryRegionForPlayerAsync: () => {
      request("LocalizationService", "GetCountryRegionForPlayerAsync");
      return "US";
    },
    GetTranslatorForPlayer: (service) => translatorFor(service, LOCALE),
    GetTranslatorForPlayerAsync: (service) => {
      request("LocalizationService", "GetTranslatorForPlayerAsync");
      return translatorFor(service, LOCALE);
    },
    GetTranslatorForLocaleAsync: (service, locale) => {
      request("LocalizationService", "GetTranslatorForLocaleAsync");
      return translatorFor(service, locale);
    },
  },
});
