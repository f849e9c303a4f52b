// https://create.roblox.com/docs/reference/engine/classes/AudioAnalyzer
import { define } from "../define";
import { wired } from "../Wire/pins";

define("AudioAnalyzer", {
  modelled: wired(["Input"], []),
  // It hears silence.
  approximated: { PeakLevel: { initial: 0 }, RmsLevel: { initial: 0 }, GetSpectrum: () => table.create(512, 0) },
});
