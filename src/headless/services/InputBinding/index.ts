// https://create.roblox.com/docs/reference/engine/classes/InputBinding

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define } from "../define";

define("InputBinding", {
  modelled: {
    UIButton: {
      changed: (binding, button) => {
        const fire = (state: boolean) => () => {
          if (store.get(binding, "UIButton") === button && binding.parent?.class.isA.InputAction)
            (binding.parent.object as InputAction).Fire(state);
        };
        button?.MouseButton1Down.Connect(fire(true));
        button?.MouseButton1Up.Connect(fire(false));
      },
    },
    Fire: ({ parent }, state) => parent && tree.isA(parent, "InputAction") && parent.object.Fire(state),
  },
});
