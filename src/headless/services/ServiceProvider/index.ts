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

/** Only Roblox's own scripts may touch these. Jest tries, to learn whether it can reach files. */
const PROTECTED = ["CoreScriptSyncService", "FileSystemService", "ProcessService"];

function serviceNamed(className: ClassName): Instance {
  if (PROTECTED.includes(className))
    error(`The current thread cannot access '${className}' (lacking capability RobloxScript)`, 0);
  return place.service(className).object as Instance;
}

define("ServiceProvider", {
  modelled: {
    GetService: (_, className) => serviceNamed(checked(className)),
    FindService: (_, className) => tree.childOfClass(place.dataModel, checked(className))?.object,
  },
});
