import type { Handlers } from "../../call";
import { nameScripts, writeScripts } from "./editing";
import { listSources, openScript, readSource } from "./reading";

export const handlers: Handlers<"scripts"> = {
  read_source: readSource,
  list_sources: listSources,
  open_script: openScript,
  name_scripts: nameScripts,
  write_scripts: writeScripts,
};
