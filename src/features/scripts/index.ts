import type { Handlers } from "../handler.ts";
import { edit, withDiffs } from "./edit.ts";
import { read } from "./read.ts";
import { search } from "./search.ts";

export const handlers: Handlers<"scripts"> = {
  read_script: read,
  search_scripts: search,
  edit_scripts: { run: edit, finishLate: withDiffs },
};
