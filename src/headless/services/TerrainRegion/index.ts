// https://create.roblox.com/docs/reference/engine/classes/TerrainRegion
import * as store from "../../luau/model/store";
import { define } from "../define";

define("TerrainRegion", {
  modelled: {
    SizeInCells: {
      get: (region) => {
        const [min, max] = [store.get(region, "ExtentsMin"), store.get(region, "ExtentsMax")];
        return new Vector3(max.X - min.X + 1, max.Y - min.Y + 1, max.Z - min.Z + 1);
      },
    },
    IsSmooth: { get: () => true },
  },
});
