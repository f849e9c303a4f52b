// Roblox's text filter, which here hides only the words that a test names.
import * as tree from "../../luau/model/tree";
import session from "../../luau/session";
import { request, Table } from "./backend";

export const filteredWords = new Table<{ words: string[] }>("~filter");

declare global {
  interface NodeState {
    filteredText?: string;
  }
}

export function filtered(text: string): string {
  let result = text;
  for (const word of filteredWords.get("words")?.words ?? []) {
    for (
      let [from, to] = text.lower().find(word, 1, true);
      from !== undefined && to !== undefined;
      [from, to] = text.lower().find(word, to + 1, true)
    ) {
      result = result.sub(1, from - 1) + "#".rep(word.size()) + result.sub(to + 1);
    }
  }
  return result;
}

export const FILTER_MEMBERS: ClassMembers["TextService"] = {
  FilterStringAsync: (_, text, userId) => {
    if (session.role === "client") error("FilterStringAsync can only be called from the server", 0);
    if (userId === undefined) error("Argument 2 missing or nil", 0);
    request("TextService", "FilterStringAsync");
    const result = tree.create("TextFilterResult");
    result.filteredText = filtered(text);
    return result.object;
  },
};
