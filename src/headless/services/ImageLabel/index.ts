// https://create.roblox.com/docs/reference/engine/classes/ImageLabel
import * as store from "../../luau/model/store";
import { define } from "../define";

/** No image is ever fetched, so one counts as loaded as soon as it is named. */
export const IMAGE_MEMBERS = {
  IsLoaded: { from: ["Image" as const], get: (element: Node) => store.get(element, "Image") !== "" },
};

define("ImageLabel", { approximated: IMAGE_MEMBERS });
