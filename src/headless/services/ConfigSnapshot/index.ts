// https://create.roblox.com/docs/reference/engine/classes/ConfigSnapshot
import * as tree from "../../luau/model/tree";
import * as values from "../../luau/model/values";
import { testingValues } from "../ConfigService";
import { define, FIRED } from "../define";

define("ConfigSnapshot", {
  modelled: {
    Error: { get: () => Enum.ConfigSnapshotErrorState.None },
    Outdated: { get: (snapshot) => snapshot.isOutdated === true },
    UpdateAvailable: FIRED,
    GetValue: (snapshot, key) => values.copy(snapshot.configuration?.get(key)),
    GetValueChangedSignal: (snapshot, key) => tree.signal(snapshot, `value ${key}`).public,
    Refresh: (snapshot) => {
      const old = snapshot.configuration as Map<string, unknown>;
      snapshot.configuration = table.clone(testingValues);
      snapshot.isOutdated = false;
      for (const [key, value] of testingValues)
        if (old.get(key) !== value) tree.fire(snapshot, `value ${key}`, values.copy(value));
      for (const [key] of old) if (!testingValues.has(key)) tree.fire(snapshot, `value ${key}`);
    },
  },
});
