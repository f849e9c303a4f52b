/** A player's screen, in the pixels that GUIs are laid out in. */
export interface Screen {
  width: number;
  height: number;
  /** What a notch or a home bar takes from each edge. */
  left: number;
  right: number;
  bottom: number;
  topBar: number;
  form: "Phone" | "Tablet" | "Desktop" | "Console";
}

export const plainScreen = (width: number, height: number, form: Screen["form"] = "Desktop"): Screen => ({
  width,
  height,
  left: 0,
  right: 0,
  bottom: 0,
  topBar: 58,
  form,
});

export const DEVICES = {
  phone: plainScreen(667, 375, "Phone"),
  portrait: plainScreen(375, 667, "Phone"),
  notched: { ...plainScreen(844, 390, "Phone"), left: 47, right: 47, bottom: 21 },
  tablet: plainScreen(1024, 768, "Tablet"),
  desktop: plainScreen(1280, 720),
  console: plainScreen(1920, 1080, "Console"),
} satisfies Record<string, Screen>;

export type DeviceName = keyof typeof DEVICES;

export const DEVICE_NAMES = Object.keys(DEVICES) as DeviceName[];

export const isTouch = ({ form }: Screen): boolean => form === "Phone" || form === "Tablet";

/** The services that hold what a player sees. */
export const PICTURED_SERVICES = ["Workspace", "Lighting", "StarterGui", "Players"];
