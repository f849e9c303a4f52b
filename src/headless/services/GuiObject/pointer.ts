// Brings the mouse and touches to the elements under them.

import * as place from "../../luau/model/place";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { elementsAt } from "../BasePlayerGui";
import { screen } from "../GuiBase2d/screen";
import { focus, focusedTextBox, releaseFocus } from "../TextBox/focus";
import { turnBy } from "../UIPageLayout";

type Element = Node<GuiObject>;

/** Pixels for each notch of the wheel. */
const SCROLL_STEP = 140;

let hovered = new Set<Element>();
/** By kind of input: the element that took the press. */
const pressed = new Map<string, Element | undefined>();

function isInteractable(element: Node): boolean {
  for (let each: Node | undefined = element; each; each = each.parent) {
    if (tree.isA(each, "GuiObject") && !store.get(each, "Interactable")) return false;
  }
  return true;
}

export function guiStateOf(element: Element): Enum.GuiState {
  if (!isInteractable(element)) return Enum.GuiState.NonInteractable;
  if (pressed.get("MouseButton1") === element || pressed.get("Touch") === element) return Enum.GuiState.Press;
  return hovered.has(element) ? Enum.GuiState.Hover : Enum.GuiState.Idle;
}

const sinks = (element: Element): boolean =>
  element.class.isA.GuiButton === true || store.get(element, "Active") || store.get(element, "InputSink").Value > 0;

/** Fires the event on each element from the top down to the first that keeps the input, and returns that one. */
function deliver(elements: Element[], event: EventName, input: InputObject): Element | undefined {
  return elements.find((element) => {
    if (isInteractable(element)) tree.fire(element, event, input);
    return sinks(element);
  });
}

function hover(elements: Element[], input: InputObject, x: number, y: number): void {
  const before = hovered;
  hovered = new Set(elements.filter(isInteractable));
  for (const element of before) {
    if (hovered.has(element)) continue;
    tree.fire(element, "MouseLeave", x, y);
    tree.fire(element, "InputEnded", input);
    tree.announce(element, "GuiState");
  }
  for (const element of elements) {
    if (!hovered.has(element)) continue;
    if (!before.has(element)) {
      tree.fire(element, "MouseEnter", x, y);
      tree.fire(element, "InputBegan", input);
      tree.announce(element, "GuiState");
    }
    tree.fire(element, "MouseMoved", x, y);
    tree.fire(element, "InputChanged", input);
  }
}

function turnWheel(elements: Element[], input: InputObject, x: number, y: number): boolean {
  const notches = input.Position.Z;
  for (const element of elements.filter(isInteractable)) {
    tree.fire(element, notches > 0 ? "MouseWheelForward" : "MouseWheelBackward", x, y);
    tree.fire(element, "InputChanged", input);
    const pages = tree.childOfClass(element, "UIPageLayout");
    if (pages && store.get(pages, "ScrollWheelInputEnabled")) {
      turnBy(pages, -math.sign(notches));
      return true;
    }
    const frame = element.object;
    if (!frame.IsA("ScrollingFrame") || !frame.ScrollingEnabled) continue;
    const range = frame.AbsoluteCanvasSize.sub(frame.AbsoluteWindowSize).Max(Vector2.zero);
    const isVertical = range.Y > 0 && frame.ScrollingDirection !== Enum.ScrollingDirection.X;
    if (!isVertical && (range.X === 0 || frame.ScrollingDirection === Enum.ScrollingDirection.Y)) continue;
    const step = (isVertical ? Vector2.yAxis : Vector2.xAxis).mul(-notches * SCROLL_STEP);
    frame.CanvasPosition = frame.CanvasPosition.add(step).Max(Vector2.zero).Min(range);
    return true;
  }
  return elements.some(sinks);
}

function pressOrRelease(elements: Element[], input: InputObject, x: number, y: number): boolean {
  const kind = input.UserInputType.Name;
  const button = kind === "MouseButton2" ? 2 : kind === "MouseButton3" ? undefined : 1;
  const isPress = input.UserInputState === Enum.UserInputState.Begin;
  const taker = deliver(elements, isPress ? "InputBegan" : "InputEnded", input);
  const target = taker && isInteractable(taker) ? taker : undefined;
  const origin = pressed.get(kind);
  pressed.set(kind, isPress ? target : undefined);
  if (isPress && button === 1) {
    if (target?.class.isA.TextBox) focus(target as Node<TextBox>);
    else if (focusedTextBox()) releaseFocus(false, input);
  }
  if (target?.class.isA.GuiButton && button !== undefined) {
    tree.fire(target, `MouseButton${button}${isPress ? "Down" : "Up"}`, x, y);
    if (!isPress && origin === target) {
      tree.fire(target, `MouseButton${button}Click`);
      if (store.get(target, "Active")) tree.fire(target, button === 1 ? "Activated" : "SecondaryActivated", input, 0);
    }
  }
  if (!isPress && kind === "Touch" && target && origin === target) tree.fire(target, "TouchTap", [new Vector2(x, y)]);
  const changed = isPress ? target : origin;
  if (changed && button === 1) tree.announce(changed, "GuiState");
  return taker !== undefined;
}

/** Fires the events of the player's ScreenGuis. Returns whether they consumed the input. */
export function routePointer(input: InputObject): boolean {
  const player = store.getNode(place.service("Players"), "LocalPlayer");
  const container = player && tree.childOfClass(player, "PlayerGui");
  if (!container) return false;
  const elements = elementsAt(container, input.Position.X, input.Position.Y);
  // The mouse events count from the top of the viewport, and an InputObject from under the top bar.
  const [x, y] = [input.Position.X, input.Position.Y + screen().topBar];
  if (input.UserInputType === Enum.UserInputType.MouseWheel) return turnWheel(elements, input, x, y);
  if (input.UserInputType === Enum.UserInputType.MouseMovement) hover(elements, input, x, y);
  else if (input.UserInputState === Enum.UserInputState.Change) deliver(elements, "InputChanged", input);
  else return pressOrRelease(elements, input, x, y);
  return elements.some(sinks);
}
