// https://create.roblox.com/docs/reference/engine/classes/UserInputService

import * as gaps from "../../luau/gaps";
import * as place from "../../luau/model/place";
import * as tree from "../../luau/model/tree";
import * as scheduler from "../../luau/scheduler";
import { define, FIRED } from "../define";
import { screen } from "../GuiBase2d/screen";
import { focusedTextBox, focusListeners } from "../TextBox/focus";
import { devices, isDown, pointer, pressed } from "./devices";

const NO = { initial: false };
const never = (): boolean => false;
const none = (): defined[] => [];
const isKey = (input: InputObject): boolean => input.UserInputType === Enum.UserInputType.Keyboard;
const onTouch = (isTouch: boolean) => ({ get: () => screen().isTouch === isTouch });

/** VirtualInput has no fingers, so on a touch screen these would wait for what cannot come. */
function touchEvent(_: unknown, signal: Signal): void {
  if (screen().isTouch) gaps.approximate(`UserInputService.${signal.name}`);
}

focusListeners.push((box, isFocused) =>
  tree.fire(place.service("UserInputService"), isFocused ? "TextBoxFocused" : "TextBoxFocusReleased", box.object),
);

// There is no gamepad, headset or motion sensor, so their events have no cause to fire.
define("UserInputService", {
  modelled: {
    KeyboardEnabled: onTouch(false),
    MouseEnabled: onTouch(false),
    TouchEnabled: onTouch(true),
    TouchScreenEnabled: onTouch(true),
    PreferredInput: {
      get: () => (screen().isTouch ? Enum.PreferredInput.Touch : Enum.PreferredInput.KeyboardAndMouse),
    },
    GamepadEnabled: NO,
    AccelerometerEnabled: NO,
    GyroscopeEnabled: NO,
    VREnabled: NO,
    ModalEnabled: NO,
    OnScreenKeyboardVisible: NO,
    OnScreenKeyboardPosition: { initial: Vector2.zero },
    OnScreenKeyboardSize: { initial: Vector2.zero },
    MouseBehavior: { initial: Enum.MouseBehavior.Default },
    MouseDeltaSensitivity: { initial: 1 },
    MouseIconEnabled: { initial: true },
    InputBegan: FIRED,
    InputChanged: FIRED,
    InputEnded: FIRED,
    JumpRequest: FIRED,
    LastInputTypeChanged: FIRED,
    PointerAction: FIRED,
    TextBoxFocused: FIRED,
    TextBoxFocusReleased: FIRED,
    WindowFocused: FIRED,
    WindowFocusReleased: FIRED,
    GamepadConnected: FIRED,
    GamepadDisconnected: FIRED,
    DeviceAccelerationChanged: FIRED,
    DeviceGravityChanged: FIRED,
    DeviceRotationChanged: FIRED,
    UserCFrameChanged: FIRED,
    TouchDrag: touchEvent,
    TouchEnded: touchEvent,
    TouchLongPress: touchEvent,
    TouchMoved: touchEvent,
    TouchPan: touchEvent,
    TouchPinch: touchEvent,
    TouchRotate: touchEvent,
    TouchStarted: touchEvent,
    TouchSwipe: touchEvent,
    TouchTap: touchEvent,
    TouchTapInWorld: touchEvent,
    CreateVirtualInput: () => tree.create("VirtualInput").object,
    IsKeyDown: (_, key) => isDown(key),
    IsMouseButtonPressed: (_, button) => isDown(button),
    GetKeysPressed: () => pressed.filter(isKey),
    GetMouseButtonsPressed: () => pressed.filter((input) => !isKey(input)),
    GetMouseLocation: pointer,
    GetMouseDelta: () => (scheduler.now() - devices.deltaAt < 1.5 / 60 ? devices.delta : Vector2.zero),
    GetLastInputType: () => devices.lastType,
    GetFocusedTextBox: () => focusedTextBox()?.object,
    GetStringForKeyCode: (_, { Value: code }) => (code >= 32 && code < 127 ? string.char(code).upper() : ""),
    GetConnectedGamepads: none,
    GetNavigationGamepads: none,
    GetSupportedGamepadKeyCodes: none,
    GetGamepadState: none,
    GetGamepadConnected: never,
    GamepadSupports: never,
    IsGamepadButtonDown: never,
    IsNavigationGamepad: never,
    GetUserCFrame: () => CFrame.identity,
  },
  approximated: { GetImageForKeyCode: () => "" },
});
