import { afterAll, expect, test } from "bun:test";
import { startHub } from "../support/hub.ts";
import { answer, startOpenCloud, writeSignedPolicy } from "../support/open-cloud.ts";
import { rojo } from "../support/rojo.ts";
import { shopProject } from "../testing/projects.ts";
import { placeFile, placesAllowing } from "./live-places.ts";

const cloud = await startOpenCloud();
const hub = await startHub({ env: cloud.env });
afterAll(async () => {
  await hub.close();
  await cloud.close();
});

test.skipIf(!rojo)(
  "test --cloud saves a version, spreads the specs over tasks, and reports as a local run does",
  async () => {
    cloud.versions.push({ bytes: placeFile(), isPublished: true });
    await writeSignedPolicy(hub.home, placesAllowing("save", "execute"));
    const cwd = shopProject({
      "src/Other.spec.luau": 'return function() it("passes", function() expect(1).to.equal(1) end) end',
    });
    const untimed = ({ code, stdout }) => [code, stdout.replace(/[\d.]+ m?s\b/g, "")];
    const [local, remote] = [await hub.cli(["test"], { cwd }), await hub.cli(["test", "--cloud", "game"], { cwd })];
    expect(untimed(remote)).toEqual(untimed(local));
    expect(remote.stdout).toContain("src/Prices.spec.luau:8");
    expect([cloud.tasks.map(({ version }) => version), cloud.versions[1].isPublished]).toEqual([[2, 2], false]);

    cloud.intercept.task = (count) => (count === 3 ? answer(403, { message: "Insufficient scope" }) : undefined);
    const partial = await hub.cli(["test", "--cloud", "game", "--filter", "nothing"], { cwd });
    expect([partial.code, partial.stdout + partial.stderr]).toEqual([1, expect.stringContaining("Insufficient scope")]);
  },
);
