// https://create.roblox.com/docs/reference/engine/classes/GuiService

import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import { define, FIRED } from "../define";
import { screen, viewportSize } from "../GuiBase2d/screen";
import { ONLY_SEEN } from "../only-seen";
import { guiInset } from "../UserInputService/devices";

/** Roblox's own buttons take this much of the top bar. */
const BUTTONS_WIDTH = 200;
let selected: GuiObject | undefined;

function flag(isOn: boolean): [() => boolean, (_: unknown, value: boolean) => void] {
  let state = isOn;
  return [
    () => state,
    (_, value) => {
      state = value;
    },
  ];
}

const [[getEmotes, setEmotes], [getInspect, setInspect], [getPaused, setPaused]] = [
  flag(false),
  flag(true),
  flag(true),
];

function insetArea(_: unknown, { Name: kind }: Enum.ScreenInsets): Rect {
  const [{ left, right, bottom, topBar }, size] = [screen(), viewportSize()];
  if (kind === "None") return new Rect(-left, -topBar, size.X + right, size.Y + bottom - topBar);
  if (kind === "TopbarSafeInsets") return new Rect(BUTTONS_WIDTH, -topBar, size.X, 0);
  return new Rect(0, kind === "DeviceSafeInsets" ? -topBar : 0, size.X, size.Y - topBar);
}

define("GuiService", {
  modelled: {
    AutoSelectGuiEnabled: { initial: true },
    GuiNavigationEnabled: { initial: true },
    CoreGuiNavigationEnabled: { initial: true },
    TouchControlsEnabled: { initial: true },
    MenuIsOpen: { initial: false },
    IsModalDialog: { initial: false },
    ReducedMotionEnabled: { initial: false },
    PreferredTransparency: { initial: 1 },
    PreferredTextSize: { initial: Enum.PreferredTextSize.Medium },
    ViewportDisplaySize: { get: () => (screen().isTouch ? Enum.DisplaySize.Small : Enum.DisplaySize.Medium) },
    TopbarInset: { get: () => new Rect(BUTTONS_WIDTH, 0, viewportSize().X, screen().topBar) },
    SelectedObject: {
      changed: (_, element) => {
        const before = tree.nodeOf(selected);
        selected = element;
        for (let holder = tree.nodeOf<Instance>(before?.object ?? element); holder; holder = holder.parent) {
          if (!element || !(holder.object === element || element.IsDescendantOf(holder.object)))
            tree.fire(holder, "SelectionChanged", false, before?.object, element);
        }
        for (let holder = tree.nodeOf<Instance>(element); holder; holder = holder.parent)
          tree.fire(holder, "SelectionChanged", holder.object === element, before?.object, element);
        if (before) tree.fire(before, "SelectionLost");
        if (element) tree.fire(tree.nodeOf(element), "SelectionGained");
      },
    },
    // Only Escape opens the menu, and VirtualInput cannot press it.
    MenuOpened: FIRED,
    MenuClosed: FIRED,
    GetGuiInset: () => $tuple(guiInset(), Vector2.zero),
    GetInsetArea: insetArea,
    IsTenFootInterface: () => false,
    Select: (service, parent) => {
      const options = tree
        .objects(tree.descendants(parent), "GuiObject")
        .filter((each) => each.Selectable && each.Visible);
      store.set(
        service,
        "SelectedObject",
        options.reduce((best, each) => (each.SelectionOrder < best.SelectionOrder ? each : best), options[0]),
      );
    },
    GetEmotesMenuOpen: getEmotes,
    GetInspectMenuEnabled: getInspect,
    GetGameplayPausedNotificationEnabled: getPaused,
  },
  approximated: {
    SetEmotesMenuOpen: setEmotes,
    SetInspectMenuEnabled: setInspect,
    SetGameplayPausedNotificationEnabled: setPaused,
    InspectPlayerFromUserId: ONLY_SEEN,
    InspectPlayerFromHumanoidDescription: ONLY_SEEN,
    CloseInspectMenu: ONLY_SEEN,
    // These groups steer only a gamepad, and there is none.
    AddSelectionParent: ONLY_SEEN,
    AddSelectionTuple: ONLY_SEEN,
    RemoveSelectionGroup: ONLY_SEEN,
  },
});
