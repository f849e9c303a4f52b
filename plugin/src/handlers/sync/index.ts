import type { Handlers } from "../../call";
import { pushScripts } from "./push";
import { listScriptTree } from "./tree";

export const handlers: Handlers<"sync"> = { list_script_tree: listScriptTree, push_scripts: pushScripts };
