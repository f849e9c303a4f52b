import { foldCase } from "../../src/contract/case.ts";
import { type ApiProperty, classNames, findClass, propertiesOf } from "../../src/reflection/api.ts";
import { BRICK_COLORS } from "../../src/reflection/brick-colors.ts";

/** Said elsewhere in a result, or too long to show unasked. */
const UNLISTED = new Set(["Name", "ClassName", "Parent", "Source"]);
/** Tagged as hidden, yet what people mean by a part's place. */
const LISTED_THOUGH_HIDDEN = new Set(["Position", "Orientation"]);
const WITHOUT_JSON_FORM = new Set(["SecurityCapabilities"]);

function entryOf(property: ApiProperty): string {
  const { name, type, enumName, className, write, deprecated, hidden, aliasOf, serialized } = property;
  const shown = !hidden || LISTED_THOUGH_HIDDEN.has(name);
  const listed = shown && !deprecated && !aliasOf && !UNLISTED.has(name) && !WITHOUT_JSON_FORM.has(type);
  return [
    name,
    type,
    enumName ?? className ?? "",
    `${write === "none" ? "" : "w"}${listed ? "l" : ""}${serialized ? "s" : ""}`,
  ].join(":");
}

/** Each class's own properties are one string, which the plugin splits when it first meets the class. */
export function classesModule(): string {
  const classes = classNames().map((name) => {
    const { superclass, service, notCreatable } = findClass(name) ?? {};
    const properties = propertiesOf(name)
      .filter((property) => property.owner === name && property.read !== "none" && /^[\w ]+$/.test(property.name))
      .map(entryOf)
      .join(",");
    return [name, { superclass, service, creatable: !notCreatable && !service, properties }];
  });
  const shape = "{ superclass?: string; service?: boolean; creatable: boolean; properties: string }";
  return `const CLASSES: Record<string, ${shape} | undefined> = ${JSON.stringify(Object.fromEntries(classes))};\nexport default CLASSES;\n`;
}

/** The last alphabet with two cases ends below this code point. */
const LAST_CASED = 0x1f000;

export function caseFoldingModule(): string {
  const letters = Array.from({ length: LAST_CASED - 128 }, (_, index) => String.fromCodePoint(128 + index));
  const pairs = letters.map((letter) => [letter, foldCase(letter)]).filter(([letter, folded]) => letter !== folded);
  return `const FOLDED: Record<string, string> = ${JSON.stringify(Object.fromEntries(pairs))};\nexport default FOLDED;\n`;
}

export function brickColorsModule(): string {
  return `export default ${JSON.stringify(BRICK_COLORS.map(({ name }) => name))};\n`;
}
