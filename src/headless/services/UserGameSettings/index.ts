// https://create.roblox.com/docs/reference/engine/classes/UserGameSettings
import * as store from "../../luau/model/store";
import { define, FIRED } from "../define";

const onboarded = new Set<string>();

define("UserGameSettings", {
  modelled: {
    ComputerCameraMovementMode: { initial: Enum.ComputerCameraMovementMode.Default },
    ComputerMovementMode: { initial: Enum.ComputerMovementMode.Default },
    ControlMode: { initial: Enum.ControlMode.Classic },
    GamepadCameraSensitivity: { initial: 1 },
    MouseSensitivity: { initial: 1 },
    RotationType: { initial: Enum.RotationType.MovementRelative },
    SavedQualityLevel: { initial: Enum.SavedQualitySetting.Automatic },
    TouchCameraMovementMode: { initial: Enum.TouchCameraMovementMode.Default },
    TouchMovementMode: { initial: Enum.TouchMovementMode.Default },
    VRSmoothRotationEnabled: { initial: false },
    VignetteEnabled: { initial: true },
    FullscreenChanged: FIRED,
    StudioModeChanged: FIRED,
    GetCameraYInvertValue: () => 1,
    InFullScreen: () => false,
    InStudioMode: () => true,
    SetCameraYInvertVisible: (settings) => store.set(settings, "IsUsingCameraYInverted", true),
    SetGamepadCameraSensitivityVisible: (settings) => store.set(settings, "IsUsingGamepadCameraSensitivity", true),
    IsUsingCameraYInverted: { initial: false },
    IsUsingGamepadCameraSensitivity: { initial: false },
    GetOnboardingCompleted: (_, id) => onboarded.has(id),
    SetOnboardingCompleted: (_, id) => {
      onboarded.add(id);
    },
  },
});
