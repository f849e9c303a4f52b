// https://create.roblox.com/docs/reference/engine/classes/LocalizationTable

import * as kinds from "../../luau/datatypes/kinds";
import * as json from "../../luau/json";
import * as store from "../../luau/model/store";
import { define } from "../define";

export interface Phrase {
  Key: string;
  Source: string;
  Context: string;
  Example: string;
  Values: Record<string, string | undefined>;
}

/** As `Contents` holds it. */
type Saved = { key?: string; source?: string; context?: string; examples?: string; values?: Phrase["Values"] };

export function phrasesOf(node: Node): Phrase[] {
  const text = (store.get(node, "Contents") as string | undefined) ?? "";
  return ((text === "" ? [] : json.decode(text)) as Saved[]).map((saved) => ({
    Key: saved.key ?? "",
    Source: saved.source ?? "",
    Context: saved.context ?? "",
    Example: saved.examples ?? "",
    Values: saved.values ?? {},
  }));
}

function save(node: Node, phrases: Partial<Phrase>[]): void {
  const saved = phrases.map(
    ({ Key, Source, Context, Example, Values }): Saved => ({
      key: Key || undefined,
      source: Source || undefined,
      context: Context || undefined,
      examples: Example || undefined,
      values: Values && next(Values)[0] !== undefined ? Values : undefined,
    }),
  );
  store.set(node, "Contents", json.encode(saved));
}

const matches = (phrase: Phrase, key: string, source: string, context: string): boolean =>
  key === "" ? phrase.Source === source && phrase.Context === context : phrase.Key === key;

function edit(node: Node, Key: string, Source: string, Context: string, change: (phrase: Phrase) => void): void {
  const phrases = phrasesOf(node);
  if (!phrases.some((phrase) => matches(phrase, Key, Source, Context)))
    phrases.push({ Key, Source, Context, Example: "", Values: {} });
  for (const phrase of phrases) if (matches(phrase, Key, Source, Context)) change(phrase);
  save(node, phrases);
}

const setting =
  (field: "Key" | "Source" | "Context" | "Example") =>
  (node: Node, key: string, source: string, context: string, text: string) =>
    edit(node, key, source, context, (phrase) => {
      phrase[field] = text;
    });

function setValue(node: Node, key: string, source: string, context: string, locale: string, text?: string): void {
  edit(node, key, source, context, (phrase) => {
    phrase.Values[locale] = text;
  });
}

declare global {
  interface NodeState {
    /** The tables in which a Translator looks. */
    translates?: () => Node[];
  }
}

export function newTranslator(locale: string, tables: () => Node[]): Translator {
  const translator = store.create("Translator", undefined, { LocaleId: locale });
  translator.translates = tables;
  return translator.object;
}

define("LocalizationTable", {
  modelled: {
    GetEntries: phrasesOf,
    SetEntries: (node, phrases) => save(node, kinds.expect(phrases, "table") as Phrase[]),
    SetEntryKey: setting("Key"),
    SetEntrySource: setting("Source"),
    SetEntryContext: setting("Context"),
    SetEntryExample: setting("Example"),
    SetEntryValue: setValue,
    RemoveEntryValue: (node, key, source, context, locale) => setValue(node, key, source, context, locale),
    RemoveEntry: (node, key, source, context) =>
      save(
        node,
        phrasesOf(node).filter((phrase) => !matches(phrase, key, source, context)),
      ),
    RemoveTargetLocale: (node, locale) => {
      const phrases = phrasesOf(node);
      for (const { Values } of phrases) Values[locale] = undefined;
      save(node, phrases);
    },
    GetTranslator: (node, locale) => newTranslator(locale, () => [node]),
  },
});
