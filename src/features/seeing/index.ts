import { locateView } from "../../contract/seeing.ts";
import type { Handlers } from "../handler.ts";
import { checkScene } from "./drawing.ts";
import { pathsOf, sceneIn } from "./scenes.ts";
import { screenshot } from "./screenshot.ts";

export const handlers: Handlers<"seeing"> = {
  capture_screenshot: screenshot,

  check_ui: async ({ path, devices, target }, call) => {
    const { source, subject } = await call.read(locateView, { path, target });
    const scene = await sceneIn(call, source, ["StarterGui", "Players"], subject);
    const { checked, total, findings, hidden } = await checkScene({ scene, subject, devices });
    const named = findings.flatMap(({ element, other }) => (other ? [element, other] : [element]));
    const paths = await pathsOf(call, source, [...named, ...hidden]);
    return {
      source,
      devices,
      checked,
      total,
      findings: findings.map(({ problem, element, other, on }) => ({
        problem,
        path: paths.get(element) as string,
        other: other && paths.get(other),
        on,
      })),
      hidden: hidden.map((address) => paths.get(address) as string),
    };
  },
};
