// The TextBox that has the keyboard, and typing into it.

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";

/** Each is called when a box gains or loses the focus. */
export const focusListeners: ((box: Node<TextBox>, isFocused: boolean) => void)[] = [];
let focused: Node<TextBox> | undefined;

export const focusedTextBox = (): Node<TextBox> | undefined => (focused?.inGame ? focused : undefined);

export function focus(box: Node<TextBox>): void {
  if (focused === box || !box.inGame) return;
  releaseFocus(false);
  focused = box;
  if (store.get(box, "ClearTextOnFocus") && store.get(box, "TextEditable")) store.set(box, "Text", "");
  store.set(box, "CursorPosition", store.get(box, "Text").size() + 1);
  tree.fire(box, "Focused");
  for (const listener of focusListeners) listener(box, true);
}

export function releaseFocus(isSubmitted: boolean, input?: InputObject): void {
  const box = focused;
  if (!box) return;
  focused = undefined;
  store.set(box, "CursorPosition", -1);
  store.set(box, "SelectionStart", -1);
  tree.fire(box, "FocusLost", isSubmitted, input);
  for (const listener of focusListeners) listener(box, false);
}

/** Puts `inserted` in place of the selection. With none, `erased` says how many characters before the cursor go. */
function edit(box: Node<TextBox>, inserted: string, erased = 0): void {
  if (!store.get(box, "TextEditable")) return;
  const text = store.get(box, "Text");
  const cursor = math.clamp(store.get(box, "CursorPosition"), 1, text.size() + 1);
  const selection = store.get(box, "SelectionStart");
  const anchor = selection > 0 ? selection : erased > 0 ? (utf8.offset(text, -erased, cursor) ?? 1) : cursor;
  const [from, to] = [math.min(anchor, cursor), math.max(anchor, cursor)];
  store.set(box, "SelectionStart", -1);
  store.set(box, "CursorPosition", from + inserted.size());
  store.set(box, "Text", text.sub(1, from - 1) + inserted + text.sub(to));
}

/** Returns whether a box took the text. */
export function typeText(text: string): boolean {
  const box = focusedTextBox();
  if (box) edit(box, text);
  return box !== undefined;
}

/** Returns whether a box has the keyboard. */
export function routeKey(input: InputObject): boolean {
  const box = focusedTextBox();
  if (!box || input.UserInputState !== Enum.UserInputState.Begin) return box !== undefined;
  const key = input.KeyCode;
  if (key === Enum.KeyCode.Backspace) edit(box, "", 1);
  else if (key === Enum.KeyCode.Escape) releaseFocus(false, input);
  else if (key === Enum.KeyCode.Return || key === Enum.KeyCode.KeypadEnter) {
    if (store.get(box, "MultiLine")) edit(box, "\n");
    else releaseFocus(true, input);
  }
  return true;
}
