// https://create.roblox.com/docs/reference/engine/classes/ContextActionService
import * as kinds from "../../luau/datatypes/kinds";
import * as values from "../../luau/model/values";
import session from "../../luau/session";
import { define, FIRED } from "../define";
import { screen } from "../GuiBase2d/screen";
import { ONLY_SEEN } from "../only-seen";
import { activators, heldTool } from "../Tool/backpack";
import { actionNamed, bindAction, boundActions, DEFAULT_PRIORITY, unbindAction } from "./actions";

const INPUT_ENUMS: Enum[] = [Enum.KeyCode, Enum.UserInputType, Enum.PlayerActions];

function itemsOf(given: Tuple): EnumItem[] {
  const items: EnumItem[] = [];
  for (const position of $range(1, given.n)) {
    const item = given[position];
    if (typeIs(item, "EnumItem") && INPUT_ENUMS.includes(item.EnumType)) items.push(item);
    // A letter names its key.
    else if (typeIs(item, "string"))
      items.push(Enum.KeyCode.FromValue(item.lower().byte()[0]) ?? error("BindAction: invalid hotkey", 0));
    else error("BindAction: invalid hotkey", 0);
  }
  return items;
}

function bindAt(
  _: unknown,
  name: string,
  handler: Callback,
  hasButton: boolean,
  priority: number,
  inputs: Tuple,
): void {
  if (session.role === "server") error("ContextActionService:BindAction can only be called from a local script", 0);
  bindAction(name, handler, hasButton === true, priority, itemsOf(inputs));
}

const bind = (_: unknown, name: string, handler: Callback, hasButton: boolean, inputs: Tuple): void =>
  bindAt(_, name, handler, hasButton, DEFAULT_PRIORITY, inputs);

const label = (field: "title" | "description" | "image") => (_: unknown, name: string, text: string) => {
  const action = actionNamed(name);
  if (action) action.info[field] = text;
};

define("ContextActionService", {
  modelled: {
    LocalToolEquipped: FIRED,
    LocalToolUnequipped: FIRED,
    BindAction: bind,
    BindActionToInputTypes: bind,
    BindActionAtPriority: bindAt,
    UnbindAction: (_, name) => unbindAction(name),
    UnbindAllActions: () => {
      for (const { name } of boundActions()) unbindAction(name);
    },
    GetBoundActionInfo: (_, name) => values.copy(actionNamed(name)?.info ?? {}),
    GetAllBoundActionInfo: () => new Map(boundActions().map(({ name, info }) => [name, values.copy(info)])),
    SetTitle: label("title"),
    SetDescription: label("description"),
    SetImage: label("image"),
    GetButton: (_, name) =>
      screen().isTouch && actionNamed(name)?.info.createTouchButton ? kinds.needsStudio("A touch button") : undefined,
    GetCurrentLocalToolIcon: () => heldTool()?.object.TextureId,
    BindActivate: (_, kind, keys) => {
      for (const button of keys.n > 0 ? itemsOf(keys) : [kind]) activators.add(button);
    },
    UnbindActivate: (_, kind, key) => {
      activators.delete(key && key.Value !== 0 ? key : kind);
    },
  },
  approximated: { SetPosition: ONLY_SEEN },
});
