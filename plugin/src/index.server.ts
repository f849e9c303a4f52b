import { clearStops, setStopsFromTestArgs } from "./debug/stops";
import { startEditCopy } from "./edit-copy";
import { handle } from "./handlers";
import { codeGlobals } from "./handlers/code";
import { restoreNetwork } from "./playtest/network";
import { startTestCopy } from "./playtest/test-copy";
import { isEdit } from "./settings";

// Studio loads a copy of the plugin into the edit DataModel and into each DataModel of a playtest.
codeGlobals.plugin = plugin;
if (isEdit) startEditCopy(plugin);
else {
  startTestCopy(handle);
  setStopsFromTestArgs();
}
plugin.Unloading.Connect(isEdit ? restoreNetwork : clearStops);
