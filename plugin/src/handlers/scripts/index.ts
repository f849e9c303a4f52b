import type { Handlers } from "../../call";
import { syncedScripts } from "../../place/script-sync";
import { draftScripts, nameScripts, writeScripts } from "./editing";
import { listSources, openScript, readSource } from "./reading";

export const handlers: Handlers<"scripts"> = {
  synced_scripts: syncedScripts,
  read_source: readSource,
  list_sources: listSources,
  open_script: openScript,
  name_scripts: nameScripts,
  draft_scripts: draftScripts,
  write_scripts: writeScripts,
};
