// https://create.roblox.com/docs/reference/engine/classes/Translator
import * as kinds from "../../luau/datatypes/kinds";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define } from "../define";
import { type Phrase, phrasesOf } from "../LocalizationTable";

const NUMBER_FORMATS: Record<string, string | undefined> = { int: "%d", fixed: "%.2f", hex: "%x", HEX: "%X" };

function lookUp(translator: Node, wanted: (phrase: Phrase) => boolean): string | undefined {
  const locale = store.get(translator, "LocaleId").lower();
  for (const owner of translator.translates?.() ?? []) {
    const phrase = phrasesOf(owner).find(wanted);
    if (phrase) return phrase.Values[locale] ?? phrase.Values[locale.match("^%a*")[0] as string] ?? phrase.Source;
  }
  return undefined;
}

function fill(text: string, args: Map<unknown, unknown> | undefined): string {
  return text.gsub("{([%w_]+):?(%a*)}", ((name: string, kind: string) => {
    const value = args?.get(tonumber(name) ?? name) ?? error(`The format parameter ${name} has no value`, 0);
    if (kind === "") return tostring(value);
    return (NUMBER_FORMATS[kind] ?? kinds.needsStudio(`The format specifier ${kind}`)).format(value as number);
  }) as (name: string) => string)[0];
}

define("Translator", {
  modelled: {
    LocaleId: { initial: "en-us" },
    FormatByKey: (translator, key, args) => {
      const text =
        lookUp(translator, ({ Key }) => Key === key) ??
        error(`Key "${key}" not found for locale "${store.get(translator, "LocaleId")}"`, 0);
      return fill(text, args as Map<unknown, unknown> | undefined);
    },
    Translate: (translator, context, text) => {
      const path = tree.fullName(context);
      const isHere = ({ Source, Context }: Phrase): boolean =>
        Source === text && Context !== "" && path.sub(-Context.size()).lower() === Context.lower();
      return lookUp(translator, isHere) ?? lookUp(translator, ({ Source }) => Source === text) ?? text;
    },
  },
});
