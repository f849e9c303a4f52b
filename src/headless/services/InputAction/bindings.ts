// The input action system: keys and buttons set the state of the actions that are bound to them.
import * as tree from "../../luau/model/tree";
import { liveSet } from "../live-sets";
import { buttonOf, isDown, pointer } from "../UserInputService/devices";

declare global {
  interface NodeState {
    actionState?: unknown;
  }
}

const MOUSE_KEYS: Partial<Record<string, Enum.UserInputType>> = {
  MouseLeftButton: Enum.UserInputType.MouseButton1,
  MouseRightButton: Enum.UserInputType.MouseButton2,
  MouseMiddleButton: Enum.UserInputType.MouseButton3,
  MousePosition: Enum.UserInputType.MouseMovement,
  MouseWheel: Enum.UserInputType.MouseWheel,
};
const KEYS = ["KeyCode", "Up", "Down", "Left", "Right", "Forward", "Backward"] as const;
const RESTING = {
  Bool: false,
  Direction1D: 0,
  Direction2D: Vector2.zero,
  Direction3D: Vector3.zero,
  ViewportPosition: Vector2.zero,
};
const DEFAULT_PRIORITY = 1000;

export const restingState = (action: Node<InputAction>): unknown => RESTING[action.object.Type.Name];
export const stateOf = (action: Node<InputAction>): unknown => action.actionState ?? restingState(action);
const contextOf = ({ object }: Node<InputAction>): InputContext | undefined =>
  object.FindFirstAncestorWhichIsA("InputContext");
export const isEnabled = (action: Node<InputAction>): boolean =>
  action.object.Enabled && contextOf(action)?.Enabled !== false;
const bindingsOf = (action: Node): InputBinding[] => tree.objects(tree.children(action), "InputBinding");

export function setState(action: Node<InputAction>, state: unknown): void {
  if (state === stateOf(action)) return;
  action.actionState = state;
  if (typeIs(state, "boolean")) tree.fire(action, state ? "Pressed" : "Released");
  tree.fire(action, "StateChanged", state);
}

export function reset(root: Node): void {
  for (const node of tree.descendants(root, true))
    if (tree.isA(node, "InputAction") && !isEnabled(node)) setState(node, restingState(node));
}

const physical = (key: Enum.KeyCode): Enum.KeyCode | Enum.UserInputType => MOUSE_KEYS[key.Name] ?? key;

function readBinding(binding: InputBinding, kind: Enum.InputActionType): unknown {
  const isAllowed = [binding.PrimaryModifier, binding.SecondaryModifier].every(
    (key) => key.Value === 0 || isDown(physical(key)),
  );
  const amount = (name: (typeof KEYS)[number]): number => (isAllowed && isDown(physical(binding[name])) ? 1 : 0);
  if (kind.Name === "Bool") return amount("KeyCode") > 0;
  if (kind.Name === "ViewportPosition") return pointer();
  const [x, y, z] = [
    amount("Right") - amount("Left"),
    amount("Up") - amount("Down"),
    amount("Backward") - amount("Forward"),
  ];
  if (kind.Name === "Direction1D") return (y + amount("KeyCode")) * binding.Scale;
  const raw = new Vector3(x, y, kind.Name === "Direction3D" ? z : 0);
  const way = (binding.ClampMagnitudeToOne && raw.Magnitude > 1 ? raw.Unit : raw).mul(binding.Scale);
  return kind.Name === "Direction3D"
    ? way.mul(binding.Vector3Scale)
    : new Vector2(way.X, way.Y).mul(binding.Vector2Scale);
}

let actions: (() => Node<InputAction>[]) | undefined;

export function routeBindings(input: InputObject): void {
  actions ??= liveSet("InputAction");
  const button = buttonOf(input);
  const hears = (binding: InputBinding): boolean => KEYS.some((name) => physical(binding[name]) === button);
  const priorityOf = (action: Node<InputAction>): number => contextOf(action)?.Priority ?? DEFAULT_PRIORITY;
  const listening = actions().filter((action) => isEnabled(action) && bindingsOf(action).some(hears));
  let floor = -math.huge;
  for (const action of listening) if (contextOf(action)?.Sink) floor = math.max(floor, priorityOf(action));
  for (const action of listening) {
    if (priorityOf(action) < floor) continue;
    const [kind, resting] = [action.object.Type, restingState(action)];
    if (button === Enum.UserInputType.MouseWheel && kind.Name === "Direction1D") setState(action, input.Position.Z);
    const states = bindingsOf(action).map((binding) => readBinding(binding, kind) as defined);
    setState(action, states.find((state) => state !== resting) ?? resting);
  }
}
