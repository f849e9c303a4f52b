// https://create.roblox.com/docs/reference/engine/classes/TextBox
import { define, FIRED } from "../define";
import { TEXT_MEASURES, TEXT_MEMBERS } from "../TextLabel";
import { focus, focusedTextBox, releaseFocus } from "./focus";

define("TextBox", {
  modelled: {
    ...TEXT_MEMBERS,
    CursorPosition: { initial: 1 },
    SelectionStart: { initial: -1 },
    Focused: FIRED,
    FocusLost: FIRED,
    CaptureFocus: focus,
    IsFocused: (box) => focusedTextBox() === box,
    ReleaseFocus: (box, isSubmitted) => {
      if (focusedTextBox() === box) releaseFocus(isSubmitted ?? false);
    },
  },
  approximated: TEXT_MEASURES,
});
