import { afterAll, afterEach, beforeAll, describe, expect, setSystemTime, test } from "bun:test";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { chromium } from "playwright-core";
import { Passes } from "../../src/api/pages/passes.ts";
import { OPERATIONS } from "../../src/contract/index.ts";
import { program, startHub, until } from "../support/hub.ts";
import { png, startOpenCloud, writeSignedPolicy } from "../support/open-cloud.ts";

const executablePath = Bun.which("chromium");
const MARKUP = '<img src=x onerror="document.title=1">';

const cloud = await startOpenCloud();
const hub = await startHub({ env: cloud.env });
afterAll(() => Promise.all([hub.close(), cloud.close()]));

const withKey = (path, key, method = "GET") => hub.fetch(path, { method, headers: { authorization: `Bearer ${key}` } });

describe("access", () => {
  test("the token buys one ticket, the ticket one key, and the key reads only the page's data", async () => {
    expect((await withKey("/page/ticket", "wrong", "POST")).status).toBe(401);
    const { ticket } = await (await withKey("/page/ticket", hub.token, "POST")).json();
    expect((await withKey("/page/activity", ticket)).status).toBe(401);
    const { key } = await (await withKey("/page/key", ticket, "POST")).json();
    const statuses = await Promise.all(
      [
        withKey("/page/activity", key),
        withKey("/page/key", ticket, "POST"),
        withKey("/page/ticket", key, "POST"),
        withKey("/v1/windows", key),
        withKey("/page/libraries", ""),
        withKey("/page/view?window=a", ""),
        withKey(`/page/picture?id=a&project=${encodeURIComponent(hub.home)}`, key),
      ].map(async (response) => (await response).status),
    );
    expect(statuses).toEqual([200, 401, 401, 401, 401, 401, 403]);
  });

  test("a pass expires", () => {
    const passes = new Passes(60_000);
    const key = passes.issue("value");
    expect(passes.get(key)).toBe("value");
    setSystemTime(Date.now() + 61_000);
    const late = passes.get(key);
    setSystemTime();
    expect(late).toBeUndefined();
  });
});

describe.skipIf(!executablePath || process.platform === "win32")("in Chromium", () => {
  let browser = null;
  let troubles = [];
  beforeAll(async () => {
    browser = await chromium.launch({ executablePath, args: ["--disable-quic"] });
  });
  afterAll(() => browser.close());
  afterEach(() => {
    const seen = troubles;
    troubles = [];
    expect(seen).toEqual([]);
  });

  async function open(url) {
    const page = await browser.newPage({ viewport: { width: 1100, height: 900 } });
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("console", (line) => line.text().includes("Content Security Policy") && troubles.push(line.text()));
    page.on("request", (request) => !request.url().startsWith(hub.url) && troubles.push(request.url()));
    await page.goto(url);
    return page;
  }

  /** The address that `status --open` hands to the browser. */
  async function statusLink() {
    const [script, noted] = ["browser", "address"].map((name) => join(hub.project, name));
    rmSync(noted, { force: true });
    writeFileSync(script, `#!/bin/sh\nprintf %s "$1" > '${noted}.part' && mv '${noted}.part' '${noted}'\n`, {
      mode: 0o755,
    });
    const { stdout } = await hub.cli(["status", "--open"], { env: { BROWSER: script } });
    const link = /http:\S+#\w+/.exec(stdout)[0];
    if (process.platform === "linux")
      expect(await until(() => existsSync(noted) && readFileSync(noted, "utf8"))).toBe(link);
    return link;
  }

  async function screenshot(page, name) {
    const folder = process.env.RBX_TEST_SCREENSHOTS;
    if (folder) await page.screenshot({ path: join(folder, `${name}.png`), fullPage: true });
  }

  test("the status page shows windows, calls, plans and builds, with users' text as text", async () => {
    const link = await statusLink();
    expect(link).not.toContain(hub.token);
    const engine = Bun.spawn([...program, "headless", "--name", MARKUP], { env: hub.env, stdout: "pipe" });
    try {
      // Until its first line it polls the hub, which would show among the calls below.
      expect(Buffer.from((await engine.stdout.getReader().read()).value).toString()).toContain("is ready");
      await hub.call("run_code", { code: "return 1" });
      await hub.fail("run_code", { code: "error('no')" });
      const code = 'room(0,0,0, 12,8,10, "a"); roof(0,8,0, 12,10, "hip", "b")';
      await hub.call("generate_build", {
        id: "misc/hut",
        palette: { a: ["Brown", "Wood"], b: ["Bright red", "Slate"] },
        code,
      });
      await writeSignedPolicy(hub.home, { allowed_roots: [hub.project] });
      writeFileSync(join(hub.project, "icon.png"), png(1));
      const headers = { "x-roblox-api-key": cloud.env.ROBLOX_API_KEY };
      const plan = await hub.call(
        "plan_upload",
        { filePath: "icon.png", assetType: "Image", displayName: MARKUP },
        { headers },
      );

      const page = await open(link);
      const picture = page.getByAltText("Views of misc/hut");
      expect(await picture.evaluate((image) => image.decode().then(() => image.naturalWidth))).toBeGreaterThan(100);
      const text = (id) => page.locator(id).innerText();
      expect(await text("#windows")).toContain(`${MARKUP}\tunpublished`);
      expect(await text("#plans")).toContain(MARKUP);
      expect(await text("#calls")).toMatch(/run_code.*failed: runtime_error\t[\d.,]+ ms\n.*run_code.*done/);
      const view = page.getByAltText(`View of ${MARKUP}`);
      expect(await view.evaluate((image) => image.decode().then(() => image.naturalWidth))).toBe(640);
      expect(await page.locator("img").count()).toBe(2);
      expect(await page.content()).not.toContain(plan.confirmPhrase);
      expect(page.url()).toBe(`${hub.url}/`);
      await screenshot(page, "status");

      await hub.call("get_studio_mode");
      await page.getByText("get_studio_mode").waitFor();
      expect(await text("#calls")).not.toContain("list_library");
      await page.reload();
      await picture.waitFor();
      await (await open(link)).getByText("This page is locked").waitFor();
    } finally {
      engine.kill();
    }
  });

  test("the docs page lists every route and calls one, without a network", async () => {
    const page = await open(`${hub.url}/docs`);
    await page.getByRole("button", { name: "Authorize" }).click();
    await page.locator(".auth-container input").first().fill(hub.token);
    await page.locator(".auth-btn-wrapper .authorize").first().click();
    await page.locator(".auth-btn-wrapper .btn-done").first().click();
    const paths = await page
      .locator(".opblock-summary-path")
      .evaluateAll((all) => all.map(({ dataset }) => dataset.path));
    expect(paths).toEqual(expect.arrayContaining(OPERATIONS.map(({ path }) => path.replace(/:(\w+)/g, "{$1}"))));
    await page.locator('[data-path="/v1/windows"]').click();
    await page.getByRole("button", { name: "Try it out" }).click();
    await page.getByRole("button", { name: "Execute" }).click();
    expect(await page.locator(".live-responses-table tbody").innerText()).toMatch(/200[\s\S]*"instances"/);
    await screenshot(page, "docs");
  });

  test("the status page says when the hub has gone, and is locked once it is back", async () => {
    const page = await open(await statusLink());
    await page.getByText("Recent calls").waitFor();
    await hub.kill();
    await page.getByText("The hub is not answering").waitFor();
    await hub.start();
    await page.getByText("status --open").waitFor();
    expect(await page.locator("#notice").isVisible()).toBe(true);
  });
});
