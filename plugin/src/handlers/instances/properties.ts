import type { Input, Output } from "../../call";
import { pace } from "../../pace";
import { type Property, propertiesOf, propertyNamed, readProperty } from "../../place/api";
import { Namer } from "../../place/ids";
import { Resolver } from "../../place/resolver";
import { isScript, sourceOf } from "../../place/source";
import { Tags } from "../../place/tags";
import { propertyToJson } from "../../place/values";
import { about, fail } from "../../portable/failure";
import { asObject, type JsonObject } from "../../portable/json";
import { toTaggedJson } from "../../portable/to-json";

function propertiesJson(instance: Instance, names: string[] | undefined, namer: Namer): JsonObject {
  const json: JsonObject = {};
  const read = (property: Property): void => {
    const value =
      property.name === "Source" && isScript(instance) ? sourceOf(instance) : readProperty(instance, property.name);
    json[property.name] = propertyToJson(property, value, namer);
  };
  if (names)
    for (const name of names)
      about(
        () => namer.path(instance),
        () => read(propertyNamed(instance, name)),
      );
  // Some listed properties throw when they are read, depending on the state of the instance.
  else for (const [, property] of propertiesOf(instance)) if (property.listed) pcall(() => read(property));
  return asObject(json);
}

export function getProperties({ path, paths, properties }: Input<"get_properties">): Output<"get_properties"> {
  const wanted = [...(path === undefined ? [] : [path]), ...(paths ?? [])];
  if (wanted.isEmpty()) fail("invalid_argument", "No instance is named.", "Give path or paths.");
  const [resolver, namer] = [new Resolver(), new Namer()];
  const instances = wanted.map((each) => {
    const instance = resolver.resolve(each);
    const attributes: JsonObject = {};
    for (const [name, value] of instance.GetAttributes()) attributes[name] = toTaggedJson(value);
    pace();
    return {
      name: instance.Name,
      ...namer.placed(instance),
      properties: propertiesJson(instance, properties, namer),
      attributes: asObject(attributes),
      tags: Tags.GetTags(instance).sort(),
    };
  });
  return { instances };
}
