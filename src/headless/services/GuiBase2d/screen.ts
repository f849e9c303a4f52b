// The screen that GUIs are laid out on, which follows the device simulator.
import * as host from "../../luau/host";
import * as place from "../../luau/model/place";
import * as rows from "../../luau/model/rows";
import * as store from "../../luau/model/store";
import * as tree from "../../luau/model/tree";
import session from "../../luau/session";

export interface Screen extends ScreenFacts {
  isTouch: boolean;
}

/** Each is called when the device changes. */
export const screenListeners: (() => void)[] = [];
let known: Screen | undefined;

export function screen(): Screen {
  if (!known) {
    const facts = host.call("screen");
    known = { ...facts, isTouch: facts.form === "Phone" || facts.form === "Tablet" };
  }
  return known;
}

/** The screen without its cutouts, as `Camera.ViewportSize` gives it. */
export function viewportSize(): Vector2 {
  const { width, height, left, right, bottom } = screen();
  return new Vector2(width - left - right, height - bottom);
}

export function noteScreenChange(): void {
  known = undefined;
  for (const listener of screenListeners) listener();
}

host.on.screenChanged = noteScreenChange;

host.on.scene = (names) => {
  const services = tree.children(place.dataModel).filter((service) => names.includes(service.class.name));
  const ticket = host.call("beginRows");
  host.call("addRows", ticket, rows.write(rows.gather(services, () => true)));
  const localPlayer = session.role === "client" ? store.getNode(place.service("Players"), "LocalPlayer") : undefined;
  return { ticket, localPlayer: localPlayer?.id };
};
