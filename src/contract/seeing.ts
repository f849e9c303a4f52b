import { Type } from "@sinclair/typebox";
import { DEVICE_NAMES } from "./devices.ts";
import {
  count,
  dictionary,
  fields,
  flag,
  Image,
  oneOf,
  operation,
  optional,
  text,
  vector,
  withDefault,
} from "./operation.ts";

// biome-ignore format: a plain list
export const PROBLEMS = ["off_screen", "under_top_bar", "text_cut", "text_too_small", "buttons_overlap", "button_covered", "button_too_small", "low_contrast"] as const;
export type Problem = (typeof PROBLEMS)[number];

/** A service's class, then each child's name and how many of that name come before it. */
const Address = Type.Array(Type.Object({ name: Type.String(), rank: Type.Integer() }));
export type Address = typeof Address.static;

export const device = optional(oneOf(DEVICE_NAMES, "Screen to simulate"));
/** The plugin picks the nearest of Studio's own devices for this. */
export const WantedScreen = Type.Object({ form: Type.String(), width: Type.Integer(), height: Type.Integer() });

const target = optional(
  Type.String({ pattern: "^(edit|client(-[1-8])?)$", description: "edit or client-N; by default, what shows" }),
);
const aim = {
  path: optional(text("Frame this part or model, or show this GUI alone")),
  position: optional(vector("Camera position, with lookAt")),
  lookAt: optional(vector("Point to look at")),
};
const integers = (description?: string) => Type.Array(Type.Integer(), description ? { description } : {});

/** What comes with a picture. */
export const pictureFields = {
  image: Image,
  source: text("edit, server or client-N"),
  viewport: integers("Full width and height: the pixels that send_input uses"),
  drawn: flag("Our own drawing of the scene, in place of Studio's frame"),
  labels: optional(
    Type.Array(Type.Object({ number: Type.Integer(), path: Type.String(), at: integers("Viewport pixels") })),
  ),
  note: optional(Type.String()),
};

export const captureScreenshot = operation({
  name: "capture_screenshot",
  description:
    "Take a picture of the viewport, or of the player's view in a playtest. Headless, or if Studio gives no frame, the scene is drawn (drawn: true), with crosses for images and hatched boxes for meshes.",
  toolset: "playtest",
  method: "GET",
  path: "/v1/screenshot",
  effect: "read",
  runs: "window",
  picture: true,
  input: fields({
    ...aim,
    target,
    maxSize: withDefault(1024, count("Longest side in pixels", 16, 8192)),
    device,
    labels: flag("Number the main things and list their paths"),
  }),
  output: Type.Object(pictureFields),
  waitSeconds: () => 60,
});

const Finding = Type.Object({
  problem: oneOf(PROBLEMS),
  path: Type.String(),
  other: optional(text("What overlaps or covers it")),
  on: Type.Array(
    Type.Object({
      device: oneOf(DEVICE_NAMES),
      rectangle: integers("x, y, width, height in the viewport"),
      detail: Type.String(),
    }),
  ),
});

function showFinding({ problem, path, other, on }: typeof Finding.static): string {
  const byDetail = Map.groupBy(on, ({ detail }) => detail);
  const parts = [...byDetail].map(
    ([detail, all]) => `${detail}: ${all.map(({ device, rectangle }) => `${device} [${rectangle}]`).join(", ")}`,
  );
  return `${problem} ${path}${other ? ` by ${other}` : ""}\n  ${parts.join("; ")}`;
}

export const checkUi = operation({
  name: "check_ui",
  description:
    "Lay out ScreenGuis on several screens and list what is off screen, under the top bar, cut, overlapping, covered, too small or low in contrast.",
  toolset: "playtest",
  method: "GET",
  path: "/v1/ui-check",
  effect: "read",
  runs: "window",
  input: fields({
    path: optional(text("One GUI or element, even if hidden; else all that show")),
    devices: withDefault(
      ["phone", "tablet", "desktop"],
      Type.Array(oneOf(DEVICE_NAMES), { minItems: 1, description: "Screens" }),
    ),
    target,
  }),
  output: Type.Object({
    source: text("edit or client-N"),
    devices: Type.Array(oneOf(DEVICE_NAMES)),
    checked: Type.Integer({ description: "How many elements show" }),
    total: Type.Integer({ description: "How many findings there are, listed or not" }),
    findings: Type.Array(Finding),
    hidden: Type.Array(Type.String(), { description: "The first of what was not checked, because it does not show" }),
  }),
  more: "Check one GUI at a time, with path.",
  waitSeconds: () => 60,
  render: ({ source, devices, checked, total, findings, hidden }) =>
    [
      `${total} problem${total === 1 ? "" : "s"} in ${checked} elements of ${source}, on ${devices.join(", ")}.${total > 0 ? " Rectangles are [x,y,width,height]." : ""}`,
      ...findings.map(showFinding),
      total > findings.length && `${total - findings.length} more are not listed. Check one GUI at a time, with path.`,
      hidden.length > 0 && `Hidden, so not checked (name one as path): ${hidden.join(", ")}`,
    ]
      .filter(Boolean)
      .join("\n"),
});

const source = Type.String();

/** Says which DataModel shows, and where `path` is in it. */
export const locateView = {
  name: "locate_view" as const,
  input: fields({ path: aim.path, target, source: optional(source) }),
  output: Type.Object({ source, subject: optional(Address), isGui: Type.Boolean() }),
};

export const Frame = Type.Object({
  width: Type.Integer(),
  height: Type.Integer(),
  viewport: integers(),
  tiles: Type.Array(Type.Object({ x: Type.Integer(), y: Type.Integer(), width: Type.Integer(), rgba: text("Base64") })),
});

export const capturePixels = {
  name: "capture_pixels" as const,
  input: fields({ ...aim, source, screen: optional(WantedScreen) }),
  output: Frame,
};

/** The services to read, and by class the properties. */
export const SceneQuery = Type.Object({
  services: Type.Array(Type.String()),
  properties: dictionary<string[]>(undefined, Type.Array(Type.String())),
});
export const SceneAnswer = Type.Object({
  rows: Type.Array(Type.Unknown()),
  localPlayer: optional(Type.Integer()),
  viewport: integers(),
});

export const readScene = {
  name: "read_scene" as const,
  input: fields({ source, ...SceneQuery.properties }),
  output: SceneAnswer,
};

export const pathsAt = {
  name: "paths_at" as const,
  input: fields({ source, addresses: Type.Array(Address) }),
  output: Type.Object({ paths: Type.Array(Type.String()) }),
};

/** What a test that ends by itself brings back of its last frame. */
export const LastFrame = Type.Object({ frame: optional(Frame), scene: optional(SceneAnswer) });

export const area = {
  operations: [captureScreenshot, checkUi],
  commands: [locateView, capturePixels, readScene, pathsAt],
};
