// https://create.roblox.com/docs/reference/engine/classes/ServiceProvider

import * as classes from "../../luau/model/classes";
import * as place from "../../luau/model/place";
import * as tree from "../../luau/model/tree";
import { define } from "../define";

function checked(className: string): ClassName {
  return classes.get(className).service
    ? (className as ClassName)
    : error(`'${className}' is not a valid Service name`, 0);
}

define("ServiceProvider", {
  modelled: {
    GetService: (_, className) => place.service(checked(className)).object,
    FindService: (_, className) => tree.childOfClass(place.dataModel, checked(className))?.object,
  },
});
