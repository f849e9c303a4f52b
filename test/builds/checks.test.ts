import { expect, test } from "bun:test";
import * as fc from "fast-check";
import { findMistakes } from "../../src/features/builds/checks.ts";
import { areWithin } from "../../src/geometry/distance.ts";
import { boxOf, farthest, solidOf } from "../../src/geometry/solid.ts";
import { fromOrientation, rotate, toOrientation } from "../../src/geometry/vectors.ts";
import { cube, expectNear, partsOf, turned } from "./support.ts";

const mistakes = (parts) => findMistakes(parts.map(solidOf));
const between = (min, max) => fc.integer({ min: min * 1000, max: max * 1000 }).map((value) => value / 1000);
const triple = (each) => fc.tuple(each, each, each);
const angle = fc.oneof(between(-180, 180), fc.constantFrom(0, 90, -90, 180, 89.9999, -89.99999));
const shape = fc.constantFrom("Block", "Wedge", "CornerWedge", "Cylinder", "Ball");
const anyPart = fc
  .tuple(triple(between(0.1, 60)), triple(angle), shape)
  .map(([size, turn, form]) => [0, 0, 0, ...size, ...turn, "a", form]);
const seeded = { seed: 1, numRuns: 1000 };

test("a rotation is about Z, then X, then Y, and survives single precision", async () => {
  await fc.assert(
    fc.property(triple(angle), (angles) => {
      const matrix = fromOrientation(angles);
      expectNear(rotate(matrix, [1, 2, 3]), turned([1, 2, 3], angles), 1e-12);
      expectNear(fromOrientation(toOrientation(matrix.map((row) => row.map(Math.fround)))), matrix, 3e-7);
    }),
    seeded,
  );
});

test("any two shapes touch just inside the gap, and not just outside it", async () => {
  await fc.assert(
    fc.property(anyPart, anyPart, triple(angle), (first, second, angles) => {
      const [a, b] = [solidOf(first), solidOf(second)];
      const away = turned([1, 0, 0], angles);
      const [tipA, tipB] = [
        farthest(a, away),
        farthest(
          b,
          away.map((value) => -value),
        ),
      ];
      const apart = (gap) => ({ ...b, centre: tipA.map((value, axis) => value - tipB[axis] + away[axis] * gap) });
      expect([-0.05, 0, 0.04, 0.06, 3].map((gap) => areWithin(a, apart(gap), 0.05))).toEqual([
        true,
        true,
        true,
        false,
        false,
      ]);
      expectNear(boxOf(a).max[1], farthest(a, [0, 1, 0])[1], 1e-9);
    }),
    seeded,
  );
});

test("a part that touches nothing is named, and one on the ground is told apart", async () => {
  expect(await mistakes([cube(0), cube(0, 9), cube(1), cube(7)])).toEqual([
    "Parts that touch nothing (1): parts[1] at [0,9,0]",
    "Parts that touch nothing but the ground at y=0 (1): parts[3] at [7,0.5,0]",
  ]);
  expect(await mistakes([cube(0, 9)])).toEqual([]);
});

test("contact follows the shape, not its box", async () => {
  const wedge = [0, 15, 0, 10, 10, 10, 0, 0, 0, "a", "Wedge"];
  expect(await mistakes([wedge, cube(0, 19, -4)])).toHaveLength(1);
  expect(await mistakes([wedge, cube(0, 19, 4)])).toEqual([]);
});

test("the one loose part among thousands is found", async () => {
  const pairs = Array.from({ length: 3000 }, (_, n) =>
    cube((n % 50) * 3, 5 + Math.floor(n / 1500), Math.floor((n % 1500) / 50) * 3),
  );
  expect(await mistakes([...pairs, cube(1.5, 5, 1.5)])).toEqual([
    "Parts that touch nothing (1): parts[3000] at [1.5,5,1.5]",
  ]);
});

test("duplicates are parts that fill the same space, however they are written", async () => {
  const walls = await partsOf(
    'wall(0,0,8,0,4,1,"a"); wall(4,-4,4,4,4,1,"a"); wall(8,0,0,0,4,1,"b"); part(4,2,0,8,4,1,"a")',
  );
  expect(await mistakes(walls)).toEqual([
    "Duplicate parts (2): parts[2] at [4,2,0] repeats parts[0]; parts[3] at [4,2,0] repeats parts[0]",
  ]);
  expect(await mistakes([0, 180].map((yaw) => [0, 1, 0, 2, 2, 2, 0, yaw, 0, "a", "Wedge"]))).toEqual([]);
});
