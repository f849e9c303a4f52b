// The keys and clicks that Roblox's own backpack answers.

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { localCharacter } from "../Players/local-character";
import { isCoreShown } from "../StarterGui";
import { buttonOf, isDown } from "../UserInputService/devices";
import { backpackOf, dropTool, equipTool, unequipTools, useTool } from "./holding";

const Key = Enum.KeyCode;
export const activators = new Set<EnumItem>([Enum.UserInputType.MouseButton1]);
let isUsing = false;

export function heldTool(): Node<Tool> | undefined {
  const character = localCharacter();
  return character && tree.childOfClass(character, "Tool");
}

/** Tools keep their slots in the order in which the client first saw them. */
function toggleSlot(character: Node, slot: number): void {
  const backpack = backpackOf(character);
  const owned = [...tree.children(character), ...(backpack ? tree.children(backpack) : [])];
  const tool: Node | undefined = owned.filter((each) => each.class.isA.Tool === true).sort((a, b) => a.id < b.id)[slot];
  if (tool?.parent === character) unequipTools(character);
  else if (tool) equipTool(character, tool);
}

export function routeTools(input: InputObject): void {
  const [character, tool, button] = [localCharacter(), heldTool(), buttonOf(input)];
  const isPress = input.UserInputState === Enum.UserInputState.Begin;
  if (!character || (tree.childOfClass(character, "Humanoid")?.object.Health ?? 0) <= 0) return;
  if (activators.has(button)) {
    const applies = isPress ? !isDown(Key.LeftControl) && !isDown(Key.RightControl) : isUsing;
    isUsing = isPress && applies;
    if (tool && applies && !store.get(tool, "ManualActivationOnly"))
      useTool(tool, isPress ? "Activated" : "Deactivated");
  } else if (isPress && button === Key.Backspace && tool) dropTool(tool);
  else if (isPress && button.EnumType === Key && isCoreShown(Enum.CoreGuiType.Backpack)) {
    const digit = button.Value - Key.Zero.Value;
    if (digit >= 0 && digit <= 9) toggleSlot(character, (digit + 9) % 10);
  }
}
