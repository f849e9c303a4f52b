import { expect, test } from "bun:test";
import { fuzz } from "./run.ts";
import { TARGETS } from "./targets.ts";

test.each(Object.keys(TARGETS))("the %s parser takes or refuses every mutation", async (target) => {
  const { cases, problem } = await fuzz(target, 1, 1);
  expect(problem).toBeUndefined();
  expect(cases).toBeGreaterThan(10);
});
