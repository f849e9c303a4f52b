import { asFailure, fail } from "../portable/failure";
import { currentMode } from "./session";

export interface WantedScreen {
  form: string;
  width: number;
  height: number;
}

/** The part of StudioDeviceSimulatorService that we use. */
interface Simulator {
  GetDeviceListAsync(): string[];
  GetDeviceInfoAsync(id: string): { Width: number; Height: number; DeviceForm?: EnumItem };
  GetDeviceAsync(): string;
  SetDeviceAsync(id: string): void;
  GetOrientationAsync(): Enum.ScreenOrientation;
  SetOrientationAsync(orientation: Enum.ScreenOrientation): void;
  GetResolutionAsync(): Vector2;
  SetResolutionAsync(width: number, height: number): void;
}

const NO_DEVICE = "default";
const WRONG_FORM = 1e6;
const CHECK_SECONDS = 0.25;

let putBack: (() => void) | undefined;

function nearestDevice(simulator: Simulator, { form, width, height }: WantedScreen): string {
  let [nearest, least] = [NO_DEVICE, math.huge];
  for (const id of simulator.GetDeviceListAsync()) {
    const { Width, Height, DeviceForm } = simulator.GetDeviceInfoAsync(id);
    const distance =
      math.abs(math.max(Width, Height) - math.max(width, height)) +
      math.abs(math.min(Width, Height) - math.min(width, height)) +
      (DeviceForm?.Name === form ? 0 : WRONG_FORM);
    if (distance < least) [nearest, least] = [id, distance];
  }
  return nearest;
}

function show(simulator: Simulator, id: string, orientation: Enum.ScreenOrientation, { X, Y }: Vector2): void {
  simulator.SetDeviceAsync(id);
  // A desktop cannot be turned.
  if (simulator.GetOrientationAsync() !== orientation) simulator.SetOrientationAsync(orientation);
  simulator.SetResolutionAsync(math.max(X, Y), math.min(X, Y));
}

/** Puts Studio's device simulator back as the person had it. */
export function stopSimulating(): void {
  const restore = putBack;
  putBack = undefined;
  const [ok, problem] = pcall(() => restore?.());
  if (!ok) warn(`The device simulator could not be put back: ${asFailure(problem).message}`);
}

/** Has Studio simulate a screen until `stopSimulating`. */
export function simulate(screen: WantedScreen): void {
  if (putBack) fail("busy", "Another call is using the device simulator.", "Try again.");
  putBack = () => {};
  const [ok, problem] = pcall(() => {
    const simulator = game.GetService("StudioDeviceSimulatorService" as "Workspace") as unknown as Simulator;
    const before = simulator.GetDeviceAsync();
    if (before === NO_DEVICE) putBack = () => simulator.SetDeviceAsync(NO_DEVICE);
    else {
      const [orientation, resolution] = [simulator.GetOrientationAsync(), simulator.GetResolutionAsync()];
      putBack = () => show(simulator, before, orientation, resolution);
    }
    const { Portrait, LandscapeLeft } = Enum.ScreenOrientation;
    const size = new Vector2(screen.width, screen.height);
    show(simulator, nearestDevice(simulator, screen), size.Y > size.X ? Portrait : LandscapeLeft, size);
  });
  if (ok) return;
  stopSimulating();
  fail(
    "unavailable",
    `Studio's device simulator refused: ${asFailure(problem).message}`,
    "Leave out device, or update Studio.",
  );
}

/** Starts a test on a screen, if one is wanted. The simulator is put back when the test ends, whoever ends it. */
export function onDevice(screen: WantedScreen | undefined, start: () => void): void {
  if (!screen) {
    start();
    return;
  }
  simulate(screen);
  const own = putBack;
  try {
    start();
  } finally {
    task.spawn(() => {
      while (putBack === own && currentMode() !== "edit") task.wait(CHECK_SECONDS);
      if (putBack === own) stopSimulating();
    });
  }
}
