import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { DEVICES } from "../../src/contract/devices.ts";
import { boxesUnder, overlapOf } from "../../src/render/gui/box.ts";
import { layOut } from "../../src/render/gui/layout.ts";
import { addRows } from "../../src/render/scene/item.ts";

const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 7, numRuns: 150 });
const node = (className, values = {}, children = []) => ({ className, values, children });
const px = ([width, height]) => [0, width, 0, height];

function laidOut(top) {
  const rows = [];
  const add = ({ className, values, children }, parent) => {
    const id = rows.push([rows.length + 1, parent, className, "", values]);
    for (const child of children) add(child, id);
  };
  add(node("ScreenGui", { ScreenInsets: "None" }, [top]), 0);
  return layOut(addRows(rows, new Map())[0], { screen: DEVICES.desktop }).children[0];
}

const size = fc.tuple(fc.integer({ min: 1, max: 300 }), fc.integer({ min: 1, max: 300 }));
const frames = fc.array(
  size.map((each) => node("Frame", { Size: px(each) })),
  { minLength: 1, maxLength: 12 },
);
const gap = fc.nat(20);
const FillDirection = fc.constantFrom("Horizontal", "Vertical");
const aligned = {
  FillDirection,
  HorizontalAlignment: fc.constantFrom("Left", "Center", "Right"),
  VerticalAlignment: fc.constantFrom("Top", "Center", "Bottom"),
};
const flex = fc.constantFrom("None", "Fill", "SpaceAround", "SpaceBetween", "SpaceEvenly");
const list = fc
  .record({
    ...aligned,
    Wraps: fc.boolean(),
    HorizontalFlex: flex,
    VerticalFlex: flex,
    Padding: gap.map((each) => [0, each]),
  })
  .map((values) => node("UIListLayout", values));
const grid = fc
  .record({
    ...aligned,
    CellSize: size.map(px),
    CellPadding: fc.tuple(gap, gap).map(px),
    FillDirectionMaxCells: fc.nat(4),
  })
  .map((values) => node("UIGridLayout", values));

test("a list or a grid never lets its items overlap", () =>
  holds(size, fc.oneof(list, grid), frames, (outer, layout, items) => {
    const { children } = laidOut(node("Frame", { Size: px(outer) }, [layout, ...items]));
    for (const [index, one] of children.entries()) {
      for (const other of children.slice(index + 1)) {
        const { width, height } = overlapOf(one, other);
        expect(Math.min(width, height)).toBeLessThan(1e-6);
      }
    }
  }));

test("a frame that grows holds all of its list, and is no smaller than its Size", () =>
  holds(size, list, frames, (least, layout, items) => {
    const box = laidOut(node("Frame", { Size: px(least), AutomaticSize: "XY" }, [layout, ...items]));
    expect([box.width >= least[0], box.height >= least[1]]).toEqual([true, true]);
    for (const child of box.children) {
      const { width, height } = overlapOf(child, box);
      expect(width * height).toBeCloseTo(child.width * child.height, 3);
    }
  }));

test("Fill uses exactly the parent's width", () =>
  holds(size, frames, (outer, items) => {
    const layout = node("UIListLayout", { FillDirection: "Horizontal", HorizontalFlex: "Fill" });
    const { children } = laidOut(node("Frame", { Size: px(outer) }, [layout, ...items]));
    expect(children.reduce((sum, { width }) => sum + width, 0)).toBeCloseTo(outer[0], 6);
  }));

test("UIScale multiplies every rectangle under it", () =>
  holds(size, fc.oneof(list, grid), frames, fc.constantFrom(0.5, 2, 3), (outer, layout, items, Scale) => {
    const [plain, scaled] = [[], [node("UIScale", { Scale })]].map((extra) =>
      boxesUnder(laidOut(node("Frame", { Size: px(outer) }, [...extra, layout, ...items]))),
    );
    for (const [index, box] of plain.entries())
      for (const part of ["x", "y", "width", "height"]) expect(scaled[index][part]).toBeCloseTo(box[part] * Scale, 6);
  }));

const words = fc
  .array(fc.stringMatching(/^[a-zA-Z]{1,12}$/), { minLength: 1, maxLength: 15 })
  .map((all) => all.join(" "));

test("wrapped text stays within its width and loses no letter", () =>
  holds(words, fc.integer({ min: 30, max: 300 }), (Text, width) => {
    const { text, height } = laidOut(
      node("TextLabel", { Text, TextSize: 14, TextWrapped: true, AutomaticSize: "Y", Size: px([width, 0]) }),
    );
    expect([text.block.width <= width, text.fits, height]).toEqual([true, true, text.block.height]);
    const lines = text.block.lines.map(({ start, end }) => Text.slice(start, end));
    expect(lines.join("").replaceAll(" ", "")).toBe(Text.replaceAll(" ", ""));
  }));

test("scaled text never shrinks when its box grows", () =>
  holds(words, size, fc.nat(100), (Text, [width, height], more) => {
    const sizeIn = (box) => laidOut(node("TextLabel", { Text, TextScaled: true, Size: px(box) })).text.size;
    expect(sizeIn([width + more, height + more])).toBeGreaterThanOrEqual(sizeIn([width, height]));
  }));

test("frames that grow inside one another are laid out at any depth", () => {
  let inner = node("Frame", { Size: px([10, 10]) });
  for (let level = 0; level < 60; level++)
    inner = node("Frame", { AutomaticSize: "XY" }, [
      node("UIListLayout"),
      node("UIPadding", { PaddingLeft: [0, 1] }),
      inner,
    ]);
  expect(laidOut(inner)).toMatchObject({ width: 70, height: 10 });
});
