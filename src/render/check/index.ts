import { DEVICES, type DeviceName } from "../../contract/devices.ts";
import { Failure } from "../../contract/errors.ts";
import { type Address, PROBLEMS, type Problem } from "../../contract/seeing.ts";
import { type Item, isA, itemsUnder, type Scene } from "../scene/item.ts";
import { addressOf, Place } from "../scene/place.ts";
import { RULES } from "./rules.ts";
import { Screenful } from "./screenful.ts";

export interface CheckRequest {
  scene: Scene;
  subject?: Address;
  devices: DeviceName[];
}

interface Finding<Where> {
  problem: Problem;
  element: Where;
  other?: Where;
  on: { device: DeviceName; rectangle: number[]; detail: string }[];
}

export interface Check {
  checked: number;
  findings: Finding<Address>[];
  total: number;
  /** The outermost of the GUIs and elements that do not show, and so were not checked. */
  hidden: Address[];
}

const MOST_FINDINGS = 60;
const MOST_HIDDEN = 10;

function isHidden(item: Item): boolean {
  return isA(item, "GuiObject") ? !item.props.Visible : isA(item, "LayerCollector") && !item.props.Enabled;
}

export function checkUi({ scene, subject: address, devices }: CheckRequest): Check {
  const place = new Place(scene);
  const subject = address && place.at(address);
  const guis = address && !subject ? [] : place.screenGuis(subject);
  if (guis.length === 0) {
    const where = address
      ? "at, in or around that path"
      : scene.localPlayer
        ? "in the player's PlayerGui"
        : "in StarterGui";
    const hint = "Name one with path. For a GUI that a script makes, start a playtest first.";
    throw new Failure("not_found", `There is no ScreenGui ${where}.`, hint);
  }
  const inScope = new Set((subject?.kind.isA.GuiObject ? [subject] : guis).flatMap((root) => itemsUnder(root)));
  const findings = new Map<string, Finding<Item>>();
  let checked = 0;
  for (const device of new Set(devices)) {
    const screenful = new Screenful(guis, DEVICES[device]);
    const boxes = screenful.boxes.filter(({ item }) => inScope.has(item));
    checked = boxes.length;
    for (const problem of PROBLEMS) {
      for (const box of boxes) {
        const found = RULES[problem](box, screenful);
        if (!found) continue;
        const other = found.other?.item;
        const rectangle = [box.x - screenful.screen.left, box.y, box.width, box.height].map(
          (part) => Math.round(part) + 0,
        );
        findings
          .getOrInsert(`${problem} ${box.item.id} ${other?.id}`, { problem, element: box.item, other, on: [] })
          .on.push({ device, rectangle, detail: found.detail });
      }
    }
  }
  // Where there are too many, each kind of problem still gets its share.
  const kinds = [...Map.groupBy(findings.values(), ({ problem }) => problem).values()];
  const share = findings.size > MOST_FINDINGS ? Math.floor(MOST_FINDINGS / kinds.length) : Infinity;
  const hidden = guis.flatMap((gui) => itemsUnder(gui, ({ parent }) => !isHidden(parent as Item)));
  return {
    checked,
    total: findings.size,
    findings: kinds
      .flatMap((kind) => kind.slice(0, share))
      .map(({ element, other, ...rest }) => ({
        ...rest,
        element: addressOf(element),
        other: other && addressOf(other),
      })),
    hidden: hidden
      .filter((item) => isHidden(item) && inScope.has(item))
      .slice(0, MOST_HIDDEN)
      .map(addressOf),
  };
}
