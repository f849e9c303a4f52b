import { describe, expect, test } from "bun:test";
import { chromium } from "playwright-core";
import { program, runProcess } from "../support/hub.ts";
import { useHub } from "../support/place.ts";

const executablePath = Bun.which("chromium");
const MARKUP = `<img src=x onerror="document.title=1">'$(false)`;
const rig = useHub();

test("the page's data needs its key", async () => {
  expect((await rig.hub.fetch("/page/review/data")).status).toBe(401);
});

describe.skipIf(!executablePath || process.platform === "win32")("in Chromium", () => {
  test("the status page leads to the changes, as text, and the command shown takes one back", async () => {
    const studio = await rig.open();
    await studio.person(`local main = Instance.new("Script", game.ServerScriptService)
      main.Name, main.Source = "Doors", "local speed = 1\\nlocal door = workspace.Shed\\nprint(speed)\\n"
      local shed = Instance.new("Part", workspace) shed.Name, shed.Size, shed.Position = "Shed", Vector3.new(8, 6, 8), Vector3.new(14, 3, 0)`);
    await studio.run(`local tower = Instance.new("Part", workspace) tower.Name = [[${MARKUP}]]
      tower.Size, tower.Position, tower.Color = Vector3.new(4, 16, 4), Vector3.new(-12, 8, 0), Color3.new(1, 0, 0)`);
    await studio.call("batch_apply", { path: "Workspace.Shed", properties: { Color: "#2266ff" } });
    const edit = { path: "ServerScriptService.Doors", oldText: "= 1", newText: `= 2\n-- ${MARKUP}` };
    await studio.call("edit_scripts", { edits: [edit] });

    const browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
    try {
      const page = await browser.newPage();
      const troubles = [];
      page.on("pageerror", (error) => troubles.push(error.message));
      const { ticket } = (await (await rig.hub.fetch("/page/ticket", { method: "POST" })).json()) as { ticket: string };
      await page.goto(`${rig.hub.url}/#${ticket}`);
      await page.getByRole("link", { name: "Review" }).click();
      await page.getByText("1 added, 2 changed (1 script).").waitFor();
      expect(await page.locator(".source del").allTextContents()).toEqual(["local speed = 1"]);
      expect(await page.locator(".source ins").allTextContents()).toEqual(["local speed = 2", `-- ${MARKUP}`]);
      expect(await page.locator("#calls b").allTextContents()).toEqual(["edit_scripts ", "batch_apply ", "run_code "]);
      expect(await page.locator(".change", { hasText: "#2266ff" }).locator(".call b").allTextContents()).toEqual([
        "batch_apply ",
      ]);
      expect(await page.locator("#changes img, #calls img").count()).toBe(0);
      const pictures = await page
        .locator("#pictures img")
        .evaluateAll((all) => all.map((each) => each.getAttribute("src")));
      expect(new Set(pictures).size).toBe(2);
      for (const width of [1100, 375]) {
        await page.setViewportSize({ width, height: 800 });
        expect(await page.evaluate<number>("document.documentElement.scrollWidth")).toBe(width);
        if (process.env.SCREENSHOTS)
          await page.screenshot({ path: `${process.env.SCREENSHOTS}/review-${width}.png`, fullPage: true });
      }

      const command = await page
        .locator(".change", { has: page.locator(".kind.good") })
        .locator("pre")
        .textContent();
      const ran = await runProcess(["sh", "-c", command.replace("rbx-studio-mcp", '"$@"'), "sh", ...program], {
        env: rig.hub.env,
        cwd: rig.hub.project,
      });
      expect(JSON.parse(ran.stdout).summary).toBe("1 added.");
      await page.locator("#since").dispatchEvent("change");
      await page.getByText(/^2 changed \(1 script\)\.$/).waitFor();
      expect(troubles).toEqual([]);
    } finally {
      await browser.close();
    }
  });
});
