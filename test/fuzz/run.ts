// `npm run fuzz -- [SECONDS] [FIRST SEED] [TARGET…]`. Each target runs in a process of its own, which is held to caps.
import { randomFrom } from "./mutate.ts";
import { TARGETS } from "./targets.ts";

const CASE_SECONDS = 20;
const MOST_BYTES = 1.5 * 2 ** 30;

/** Resolves with the number of cases that passed and, if one did not, what went wrong. */
export async function fuzz(target, firstSeed, seconds) {
  let seed = firstSeed;
  let problem;
  let stall;
  const stop = (reason) => {
    problem ??= reason;
    child.kill("SIGKILL");
  };
  const child = Bun.spawn([process.execPath, import.meta.path, "--child", target, String(firstSeed), String(seconds)], {
    stdio: ["ignore", "inherit", "inherit"],
    ipc(report) {
      seed = report.seed;
      problem ??= report.problem;
      clearTimeout(stall);
      stall = setTimeout(stop, CASE_SECONDS * 1000, `It took over ${CASE_SECONDS} s.`);
    },
  });
  if ((await child.exited) !== 0) problem ??= "The process died.";
  clearTimeout(stall);
  return { cases: seed - firstSeed, problem: problem && `${target}, seed ${seed}: ${problem}` };
}

async function runCases(target, firstSeed, seconds) {
  const { check, close } = await TARGETS[target]();
  let seed = firstSeed;
  try {
    for (const end = Date.now() + seconds * 1000; Date.now() < end || seed < firstSeed + 20; seed++) {
      process.send({ seed });
      await check(randomFrom(seed));
      if (process.memoryUsage.rss() > MOST_BYTES) throw new Error("It took too much memory.");
      await new Promise(setImmediate);
    }
  } catch (thrown) {
    process.send({ seed, problem: thrown.stack });
  }
  await close?.();
  process.disconnect();
}

if (import.meta.main && process.argv[2] === "--child")
  await runCases(process.argv[3], Number(process.argv[4]), Number(process.argv[5]));
else if (import.meta.main) {
  const [seconds = 600, seed = Date.now() % 1e9, ...named] = process.argv.slice(2);
  const results = await Promise.all(
    (named.length > 0 ? named : Object.keys(TARGETS)).map(async (target) => {
      const { cases, problem } = await fuzz(target, Number(seed), Number(seconds));
      console.log(problem ?? `${target}: ${cases} cases from seed ${seed} passed`);
      return problem;
    }),
  );
  process.exit(results.some(Boolean) ? 1 : 0);
}
