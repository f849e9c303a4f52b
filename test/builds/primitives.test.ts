import { describe, expect, test } from "bun:test";
import { runSandboxed } from "../../src/features/builds/generator/sandbox.ts";
import { shared } from "../support/hub.ts";
import { contains, expectNear, partsOf, pointOf } from "./support.ts";

const range = (from, to, step) => Array.from({ length: Math.round((to - from) / step) + 1 }, (_, n) => from + n * step);
const isSolid = (parts, point) => parts.some((part) => contains(part, point));
const topAt = (parts, x, z) => range(0, 20, 0.02).findLast((y) => isSolid(parts, [x, y, z]));

const hasRecord = await Bun.file(shared("build-golden.json")).exists();

describe.skipIf(!hasRecord)("the recorded output of existing generators", async () => {
  const cases = hasRecord ? (await Bun.file(shared("build-golden.json")).json()).cases : [];
  /** Where the record holds faults, the parts that it has right. The tests below cover the others. */
  const soundParts = {
    room: range(0, 7, 1),
    roof: [0],
    stairs: range(0, 3, 1),
    arch: [0, 1],
    fence: [...range(0, 9, 1), 11],
    quirk_transparency_without_shape: [],
  };

  for (const { name, code, seed, parts: recorded, error } of cases) {
    test(name, async () => {
      // The limit here is 50,000.
      if (name === "error_part_limit") return expect(await partsOf(code)).toHaveLength(10_001);
      if (error) return expect(partsOf(code)).rejects.toThrow(/"z"|"Cone"|NaN|no parts/);
      const parts = await partsOf(code, seed);
      if (name !== "roof") expect(parts).toHaveLength(recorded.length);
      const pick = (list) => soundParts[name]?.map((index) => list[index]) ?? list;
      expectNear(pick(parts), pick(recorded), 1e-9);
    });
  }
});

describe("arch", () => {
  test("is an unbroken half circle over its posts, open below", async () => {
    const parts = await partsOf('arch(10,2,0, 6,8, 1, "a")');
    for (const degrees of range(0, 180, 1)) {
      for (const radius of [2.6, 3, 3.45]) {
        const angle = (degrees * Math.PI) / 180;
        expect(isSolid(parts, [10 + radius * Math.cos(angle), 7 + radius * Math.sin(angle), 0])).toBe(true);
      }
    }
    for (const y of range(2, 9.4, 0.2)) expect(isSolid(parts, [10, y, 0])).toBe(false);
    for (const y of range(2, 7, 0.25)) expect([7, 13].every((x) => isSolid(parts, [x, y, 0]))).toBe(true);
  });

  test("too low for a half circle, still stands on y and reaches its height", async () => {
    const parts = await partsOf('arch(0,1,0, 10,2, 0.5, "a", 9)');
    for (const point of [
      [-4.95, 1.05, 0],
      [4.95, 1.05, 0],
      [0, 3, 0],
    ])
      expect(isSolid(parts, point)).toBe(true);
    expect(Math.min(...parts.map((part) => part[1]))).toBeGreaterThan(1);
  });
});

describe("roof", () => {
  test("gable panels rise from both eaves and meet along the ridge", async () => {
    const [left, right] = await partsOf('roof(3,8,-2, 12,10, "gable", "a")');
    for (const end of [-1, 1]) {
      expectNear(pointOf(left, [1, 1, end]), pointOf(right, [-1, 1, end]), 1e-9);
      expectNear(pointOf(left, [-1, 0, end]), [-4, 8, -2 + 6 * end], 1e-9);
      expectNear(pointOf(right, [1, 0, end]), [10, 8, -2 + 6 * end], 1e-9);
    }
    expect(contains(left, [3, 11.6, -2]) && contains(right, [3, 11.6, -2])).toBe(true);
  });

  test.each([
    [9, 14],
    [15, 6],
    [9, 9],
  ])("a hip roof of %d by %d slopes evenly up from all four eaves", async (w, d) => {
    const parts = await partsOf(`roof(0,6,0, ${w},${d}, "hip", "a")`);
    const [halfX, halfZ] = [w / 2 + 1, d / 2 + 1];
    for (const x of range(-0.9, 0.9, 0.3).map((share) => share * halfX)) {
      for (const z of range(-0.9, 0.9, 0.3).map((share) => share * halfZ)) {
        const fromEaves = Math.min(halfX - Math.abs(x), halfZ - Math.abs(z));
        expectNear(topAt(parts, x, z), 6 + ((w / 3) * fromEaves) / Math.min(halfX, halfZ), 0.021);
      }
    }
  });

  test("an unknown style makes nothing, and says so", async () => {
    const code = 'roof(0,0,0,4,4,"dome","a"); part(0,0,0,1,1,1,"a")';
    const { warnings } = await runSandboxed({ code, seed: 1, paletteKeys: ["a"] });
    expect(warnings).toEqual(['roof made nothing: the style "dome" is not flat, gable or hip.']);
  });
});

test("a room's walls run from its floor to its ceiling", async () => {
  const walls = (await partsOf('room(20,5,-3, 7,6,9, "a")')).slice(2);
  const levels = walls.map((wall) => [pointOf(wall, [0, -1, 0])[1], pointOf(wall, [0, 1, 0])[1]]);
  expectNear(levels, Array(4).fill([5, 11]), 1e-9);
});

test("all of a fence stands at its y", async () => {
  const bottoms = (await partsOf('fence(0,0, 4,0, 5, "a")')).map((part) => pointOf(part, [0, -1, 0])[1]);
  expectNear(bottoms, [5, 5, 5, 7.35], 1e-9);
});

test.each([
  [7, 0],
  [-6, 8],
  [0, -5],
])("stairs towards %d, %d lead from each step onto the next", async (x, z) => {
  const steps = await partsOf(`stairs(0,0,0, ${x},3,${z}, 4, "a")`);
  expectNear(pointOf(steps[0], [0, -1, -1]), [0, 0, 0], 0.01);
  expectNear(pointOf(steps.at(-1), [0, 1, 1]), [x, 3, z], 0.01);
  for (const [index, step] of steps.slice(1).entries()) {
    expectNear(pointOf(step, [1, -1, -1]), pointOf(steps[index], [1, 1, 1]), 0.015);
    expect(step[3]).toBe(4);
  }
});

test("a beam ends at its two points", async () => {
  const [beam] = await partsOf('beam(2,7,1, -5,1,-3, 0.25, "a")');
  expectNear(
    [pointOf(beam, [0, 0, -1]), pointOf(beam, [0, 0, 1])],
    [
      [2, 7, 1],
      [-5, 1, -3],
    ],
    0.002,
  );
});

test("a transparency without a shape keeps its own slot", async () => {
  expect(await partsOf('part(0,0,0,1,1,1,"a",undefined,0.5)')).toEqual([
    [0, 0, 0, 1, 1, 1, 0, 0, 0, "a", "Block", 0.5],
  ]);
});

test("rng and Math.random follow the seed, and neither shifts the other", async () => {
  const code = 'part(Math.random(), rng(), Math.random(), 1,1,1, "a")';
  const [[first], [again], [other]] = await Promise.all([42, 42, 43].map((seed) => partsOf(code, seed)));
  expect(again).toEqual(first);
  expect(first[1]).toBe(0.2523451747838408);
  for (const slot of [0, 1, 2]) expect(other[slot]).not.toBe(first[slot]);
});

test("code may reuse a primitive's name, and change a tile between calls", async () => {
  const parts = await partsOf(
    'const floor = [1,1,1]; fill(0,0,0,2,1,1,"a",floor); floor[0] = 2; fill(0,1,0,2,2,1,"a",floor)',
  );
  expect(parts.map((part) => part[3])).toEqual([1, 1, 2]);
});
