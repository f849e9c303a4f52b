// https://create.roblox.com/docs/reference/engine/classes/StudioDeviceSimulatorService
import * as host from "../../luau/host";
import * as tree from "../../luau/model/tree";
import session from "../../luau/session";
import { define, FIRED } from "../define";
import { noteScreenChange, screen } from "../GuiBase2d/screen";

const PIXEL_DENSITY = 96;

const deviceNamed = (id: string): ScreenFacts => host.call("devices")[id] ?? error(`Device not found: ${id}`, 0);

function active(): SimulatorState {
  const state = host.call("simulatorState");
  return state.id === "default" ? error("No device is being simulated", 0) : state;
}

function simulate(service: Node, state: SimulatorState): void {
  if (session.role === "server") error("The device simulator cannot be changed from a playtest's server", 0);
  host.call("simulate", state);
  noteScreenChange();
  tree.fire(service, "ConfigurationChanged");
}

define("StudioDeviceSimulatorService", {
  modelled: {
    ConfigurationChanged: FIRED,
    GetDeviceAsync: () => host.call("simulatorState").id,
    GetOrientationAsync: () =>
      host.call("simulatorState").isPortrait ? Enum.ScreenOrientation.Portrait : Enum.ScreenOrientation.LandscapeLeft,
    GetResolutionAsync: () => active() && new Vector2(screen().width, screen().height),
    StopSimulationAsync: (service) => simulate(service, { id: "default" }),
    SetDeviceAsync: (service, id) => {
      if (id !== "default") deviceNamed(id);
      simulate(service, { id });
    },
    SetOrientationAsync: (service, orientation) => {
      if (orientation.Name.find("Sensor")[0] !== undefined) error(`Unsupported orientation: ${orientation.Name}`, 0);
      simulate(service, { ...active(), isPortrait: orientation === Enum.ScreenOrientation.Portrait });
    },
    SetResolutionAsync: (service, width, height) => {
      if (width < 1 || height < 1 || width > 7680 || height > 4320) error("The resolution is out of range", 0);
      simulate(service, { ...active(), resolution: [width, height] });
    },
  },
  // The devices are ours, and not Studio's own list.
  approximated: {
    GetDeviceListAsync: () => {
      const ids: string[] = [];
      for (const [id] of pairs(host.call("devices"))) ids.push(id);
      return ids.sort();
    },
    GetDeviceInfoAsync: (_, id) => {
      const { width, height, form } = deviceNamed(id);
      const size = { Width: width, Height: height, PixelDensity: PIXEL_DENSITY, ResolutionScale: 1 };
      return { DeviceId: id, Name: id, DeviceForm: Enum.DeviceForm[form], IsCustom: false, ...size };
    },
  },
});
