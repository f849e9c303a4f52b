// The kinds of property that several classes have.
import * as store from "../luau/model/store";

const MAX_STRING = 200_000;

type Stored<Name extends keyof PropertyTypes> = PropertyTypes[Name];

/** A property that is another view of a stored one. */
export function view<Source, Value>(
  source: keyof PropertyTypes,
  read: (stored: Source) => Value,
  write: (value: Value) => Source,
): PropertySpec<unknown, Value> {
  return {
    from: [source],
    get: (node) => read(store.get(node, source) as Source),
    set: (node, value) => store.set(node, source, write(value) as Stored<typeof source>),
  };
}

const same = <Value>(value: Value): Value => value;

/** A property that is another name for a stored one. */
export function aliasOf<Value>(source: keyof PropertyTypes): PropertySpec<unknown, Value> {
  return view<Value, Value>(source, same, same);
}

export function brickColorOf(source: keyof PropertyTypes): PropertySpec<unknown, BrickColor> {
  return view(
    source,
    (color: Color3) => new BrickColor(color),
    (brickColor) => brickColor.Color,
  );
}

export function limitedString(name: string): PropertySpec<unknown, string> {
  return {
    adjust: (_, text) => {
      if (text.size() < MAX_STRING) return text;
      const sizes = `Provided string length (${text.size()}) is greater than or equal to max length (${MAX_STRING})`;
      return error(`Unable to assign property ${name}. ${sizes}`, 0);
    },
  };
}
