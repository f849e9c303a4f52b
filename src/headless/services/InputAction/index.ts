// https://create.roblox.com/docs/reference/engine/classes/InputAction
import { define, FIRED } from "../define";
import { isEnabled, reset, restingState, setState, stateOf } from "./bindings";

define("InputAction", {
  modelled: {
    Enabled: { changed: reset },
    Pressed: FIRED,
    Released: FIRED,
    StateChanged: FIRED,
    GetState: stateOf,
    Fire: (action, state) => {
      const wanted = typeOf(restingState(action));
      if (typeOf(state) !== wanted)
        error(`InputAction:Fire expects a ${wanted} for the type ${action.object.Type.Name}`, 0);
      if (isEnabled(action)) setState(action, state);
    },
  },
});
