// Takes an input past everything that may use it: the GUI, bound actions, the world, then UserInputService's events.

import * as place from "../../luau/model/place";
import * as tree from "../../luau/model/tree";
import { routeClick } from "../ClickDetector/clicking";
import { routeAction } from "../ContextActionService/actions";
import { routePointer } from "../GuiObject/pointer";
import { routeBindings } from "../InputAction/bindings";
import { tellMouse } from "../Mouse/picking";
import { localPlayer } from "../Players/joining";
import { routePrompt } from "../ProximityPrompt/showing";
import { routeKey } from "../TextBox/focus";
import { routeTools } from "../Tool/backpack";
import { buttonOf, devices, pressed } from "./devices";

const State = Enum.UserInputState;

function record(service: Node, input: InputObject): void {
  if (input.UserInputState === State.Begin) pressed.push(input);
  const index = pressed.findIndex((each) => buttonOf(each) === buttonOf(input));
  if (input.UserInputState === State.End && index >= 0) {
    // Scripts keep the object from InputBegan, and watch it for the end.
    const began = pressed.remove(index) as InputObject;
    began.Position = input.Position;
    began.UserInputState = State.End;
  }
  if (devices.lastType === input.UserInputType) return;
  devices.lastType = input.UserInputType;
  tree.fire(service, "LastInputTypeChanged", input.UserInputType);
}

/** Returns whether something used the input up, which events pass on as `gameProcessedEvent`. */
export function dispatch(input: InputObject): boolean {
  const service = place.service("UserInputService");
  const state = input.UserInputState;
  record(service, input);
  const isForGui = input.UserInputType === Enum.UserInputType.Keyboard ? routeKey(input) : routePointer(input);
  // What was pressed in the world is released there, wherever the pointer or the focus has gone since.
  const isPassedOn = !isForGui || state === State.End;
  const isSunk = isPassedOn && routeAction(input);
  let isUsed = isForGui || isSunk;
  if (!isUsed || state === State.End) {
    routeBindings(input);
    isUsed = routePrompt(input) || isUsed;
    if (!routeClick(input)) routeTools(input);
    const mouse = localPlayer()?.mouse;
    if (mouse) tellMouse(mouse, input);
  }
  tree.fire(
    service,
    state === State.Begin ? "InputBegan" : state === State.End ? "InputEnded" : "InputChanged",
    input,
    isUsed,
  );
  return isUsed;
}
