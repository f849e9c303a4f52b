import { describe, expect, test } from "bun:test";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import parseLcov from "lcov-parse";
import { SaxesParser } from "saxes";
import { probeHub } from "../../src/client/lifecycle.ts";
import { program, until } from "../support/hub.ts";
import { useHub } from "../support/place.ts";
import { rojo, writeFiles } from "../support/rojo.ts";
import { PRICES, packageAt, shopProject, shopTree } from "./projects.ts";

const rig = useHub({ start: false, env: { GITHUB_ACTIONS: "" } });
const run = (cwd: string, ...args: string[]) => rig.hub.cli(["test", ...args], { cwd });
const MENDED = { "src/Prices.luau": PRICES.replace("* 2", "* 3") };

function elementsOf(path: string) {
  const found: Record<string, string>[] = [];
  const parser = new SaxesParser();
  parser.on("opentag", ({ name, attributes }) => void found.push({ tag: name, ...attributes }));
  parser.write(readFileSync(path, "utf8")).close();
  return found;
}

describe.skipIf(!rojo)("the test command", () => {
  test("it writes JUnit, LCOV and annotations, and starts no hub", async () => {
    const cwd = shopProject({ "src/Unused.luau": "-- Nothing loads this.\nreturn 1" });
    const args = ["test", "--junit", "out/junit.xml", "--coverage", "out/lcov.info"];
    const { code, stdout } = await rig.hub.cli(args, { cwd, env: { GITHUB_ACTIONS: "true", GITHUB_WORKSPACE: cwd } });
    expect([code, (await probeHub(rig.hub)).state]).toEqual([1, "absent"]);
    expect(stdout).toStartWith("::error file=src/Prices.spec.luau,line=8,title=total is <three> each::Expected value");
    const [all, , , failing, failure] = elementsOf(join(cwd, "out/junit.xml"));
    expect(all).toMatchObject({ tag: "testsuites", tests: "3", failures: "1", skipped: "1" });
    expect([failing.name, failing.file, failure.tag]).toEqual([
      "total is <three> each",
      "src/Prices.spec.luau",
      "failure",
    ]);
    const records = await promisify(parseLcov)(join(cwd, "out/lcov.info"));
    const missed = ({ file, lines }) => [file, lines.details.filter(({ hit }) => hit === 0).map(({ line }) => line)];
    expect(records.map(missed)).toEqual([
      ["src/Prices.luau", [5]],
      ["src/Unused.luau", [2]],
    ]);
  });

  test("a test that hangs, or a spec that does not load, fails alone", async () => {
    const cwd = shopProject({
      ...MENDED,
      "src/Broken.spec.luau": "return function(\n",
      "src/Hangs.spec.luau": `return function()
        it("waits", function()
          script:WaitForChild("Nothing", 9999)
        end)
        it("spins", function()
          while true do end
        end)
        it("follows", function() task.wait(0.5) end)
      end`,
    });
    const { stdout } = await run(cwd, "--timeout", "1");
    expect(stdout).toContain("src/Hangs.spec.luau:3: It had not ended after 1 s.");
    expect(stdout).toMatch(/src\/Hangs.spec.luau:5: Script timeout/);
    expect(stdout).toMatch(/\(loading\)\n {2}src\/Broken.spec.luau:2: /);
    expect(stdout).toEndWith("Verdict: failed. 3 passed, 3 failed, 1 skipped.\n");
  });

  test("nothing but a clean pass exits with 0, and JUnit agrees", async () => {
    const outcome = async (body: string, ...args: string[]) => {
      const cwd = shopProject({
        ...MENDED,
        "src/More.spec.luau": `return function() it("x", function() ${body} end) end`,
      });
      const { code, stdout, stderr } = await run(cwd, "--junit", "junit.xml", ...args);
      const { errors, failures } = elementsOf(join(cwd, "junit.xml"))[0];
      expect(Number(errors) + Number(failures) > 0).toBe(code !== 0);
      return `${code} ${stdout}${stderr}`;
    };
    expect(await outcome("", "--play")).toMatch(/^0 Verdict: passed. 3 passed/);
    expect(await outcome("", "--filter", "nothing like it")).toMatch(/^1 [\s\S]*No tests were found/);
    expect(await outcome('task.spawn(function() error("late") end)')).toMatch(/^1 ERROR src\/More.spec.luau:1: late/);
    expect(await outcome("require(1234)")).toMatch(/^1 INCONCLUSIVE [\s\S]*Verdict: inconclusive/);
    expect(await outcome("pcall(require, 1234)")).toMatch(/^1 Not modelled[\s\S]*Verdict: inconclusive/);
  });

  test("specs without their framework, and a project that does not build, say so", async () => {
    const cwd = shopProject();
    rmSync(join(cwd, "DevPackages/TestEZ"), { recursive: true });
    expect((await run(cwd)).stderr).toContain("has no copy of TestEZ");
    rmSync(join(cwd, "DevPackages"), { recursive: true });
    expect(await run(cwd)).toMatchObject({ code: 1, stderr: expect.stringContaining("rojo build failed") });
  });

  test("scenarios run as tests", async () => {
    const scenarios = [
      {
        name: "a player walks",
        actions: [{ action: "walk", position: [20, 3, 0] }],
        check: "assert(game.Players:GetPlayers()[1].Character:GetPivot().X > 15)",
      },
      { name: "a second joins", check: 'assert(#game.Players:GetPlayers() == 2, "Only one")' },
    ];
    const floor = { $className: "SpawnLocation", $properties: { Anchored: true, Size: [60, 1, 60] } };
    const cwd = shopProject({
      ...MENDED,
      "default.project.json": shopTree({ Workspace: { floor } }),
      "game.scenarios.json": `\uFEFF${JSON.stringify({ scenarios }, null, 1)}`,
    });
    const { stdout } = await run(cwd);
    expect(stdout).toMatch(/a second joins\n {2}game.scenarios.json:19: Only one\nVerdict: failed. 3 passed, 1 failed/);
    writeFiles({ "game.scenarios.json": { scenarios: [{ name: "x", chek: "" }] } }, cwd);
    expect((await run(cwd)).stderr).toMatch(/game.scenarios.json: Unknown argument[\s\S]*check/);
  });

  test("--watch runs again after a change", async () => {
    const cwd = shopProject();
    const child = Bun.spawn([...program, "test", "--watch"], { cwd, env: rig.hub.env, stdout: "pipe" });
    let output = "";
    child.stdout.pipeTo(
      new WritableStream({
        write(chunk) {
          output += Buffer.from(chunk);
        },
      }),
    );
    try {
      await until(() => output.includes("Waiting for a change"));
      writeFiles(MENDED, cwd);
      await until(() => output.includes("Verdict: passed"));
      expect(output.match(/Verdict: \w+/g)).toEqual(["Verdict: failed", "Verdict: passed"]);
    } finally {
      child.kill();
    }
  });

  test("Matter's specs count as TestEZ itself counts them", async () => {
    const tree = { $path: packageAt("@rbxts/matter/lib"), TestEZ: { $path: packageAt("@rbxts/testez/src") } };
    const { code, stdout } = await run(writeFiles({ "default.project.json": { name: "Matter", tree } }));
    expect([code, stdout]).toEqual([0, "Verdict: passed. 57 passed, 0 failed.\n"]);
  });
});
