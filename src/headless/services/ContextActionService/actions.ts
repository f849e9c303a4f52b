// The stack of bound actions. The highest priority hears an input first, and among equals the latest.
import * as scheduler from "../../luau/scheduler";
import { buttonOf, pressed } from "../UserInputService/devices";

export interface BoundAction {
  name: string;
  handler: Callback;
  context: ThreadContext;
  info: {
    priorityLevel: number;
    stackOrder: number;
    createTouchButton: boolean;
    inputTypes: EnumItem[];
    title?: string;
    description?: string;
    image?: string;
  };
}

const Key = Enum.KeyCode;
const PLAYER_KEYS: Record<string, EnumItem[]> = {
  CharacterForward: [Key.W, Key.Up],
  CharacterBackward: [Key.S, Key.Down],
  CharacterLeft: [Key.A],
  CharacterRight: [Key.D],
  CharacterJump: [Key.Space],
};
export const DEFAULT_PRIORITY = 2000;

let stack: BoundAction[] = [];
let binds = 0;

export const boundActions = (): BoundAction[] => stack;
export const actionNamed = (name: string): BoundAction | undefined => stack.find((action) => action.name === name);

function listensTo({ info }: BoundAction, input: InputObject): boolean {
  const button = buttonOf(input);
  return info.inputTypes.some(
    (item) =>
      item === button ||
      item === input.UserInputType ||
      (item.EnumType === Enum.PlayerActions && PLAYER_KEYS[item.Name].includes(button)),
  );
}

/** A handler that yields, fails or returns nothing sinks the input. */
function passes({ name, handler, context }: BoundAction, state: Enum.UserInputState, input: InputObject): boolean {
  let result: unknown;
  scheduler.spawn(context, () => {
    result = handler(name, state, input);
  });
  return result === Enum.ContextActionResult.Pass || scheduler.isStopped(context);
}

export function unbindAction(name: string): void {
  const action = actionNamed(name);
  if (!action) return;
  stack = stack.filter((each) => each !== action);
  const held = pressed.find((input) => listensTo(action, input));
  if (held) passes(action, Enum.UserInputState.Cancel, held);
}

export function bindAction(
  name: string,
  handler: Callback,
  createTouchButton: boolean,
  priorityLevel: number,
  inputTypes: EnumItem[],
  context = scheduler.context(),
): void {
  unbindAction(name);
  const action = {
    name,
    handler,
    context,
    info: { priorityLevel, stackOrder: ++binds, createTouchButton, inputTypes },
  };
  const below = stack.filter(({ info }) => info.priorityLevel <= priorityLevel);
  stack = [...stack.filter(({ info }) => info.priorityLevel > priorityLevel), action, ...below];
  for (const input of table.clone(pressed)) {
    if (!listensTo(action, input)) continue;
    for (const covered of below) if (listensTo(covered, input)) passes(covered, Enum.UserInputState.Cancel, input);
  }
}

/** Returns whether an action sank the input. */
export function routeAction(input: InputObject): boolean {
  const state = input.UserInputState;
  return stack.some((action) => listensTo(action, input) && !passes(action, state, input));
}
