import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import axe from "axe-core";
import { chromium } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { connect } from "../../packages/http/src/client.ts";
import { cliIn } from "./cli.ts";
import { locate } from "./scratch.ts";

/** Chromium starts renderers ahead of need, and for its address bar's popups, even where nobody sees them. */
const UNSEEN = `WebUIOmniboxPopup WebUIOmniboxAimPopup WebUIOmniboxFullPopup PreloadTopChromeWebUI InitialWebUI
  SpareRendererForSitePerProcess`;
/** Only the last `--disable-features` counts, so Playwright's own are named again. */
const PLAYWRIGHTS = `AvoidUnnecessaryBeforeUnloadCheckSync DestroyProfileOnBrowserClose HttpsUpgrades
  HttpsFirstBalancedModeAutoEnable LensOverlay MediaRouter PaintHolding SuppressFullscreenFromUnfocusedView
  ThirdPartyStoragePartitioning AvoidCorsURLLoaderRestartOnRedirect OptimizationHints NetworkTimeServiceQuerying
  AimEnabled PreconnectToSearch`;

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--disable-component-update",
  "--enable-precise-memory-info",
  `--disable-features=${`${UNSEEN} ${PLAYWRIGHTS}`.split(/\s+/).join()}`,
];

export const DESKTOP = { width: 1440, height: 900 };
export const PHONE = { width: 390, height: 844 };

/** The built server as a process of its own, which can be killed and started again on the same port. */
export async function builtServer(box, nodeFlags) {
  const cli = cliIn(box, box.root);
  let running;
  async function start(port = "0") {
    running = cli.launch(["serve", "--port", port, "--no-open"], { nodeFlags });
    return (await running.printed(/serving at (\S+)\n/))[1];
  }
  async function end(signal) {
    running.child.kill(signal);
    await running.finished;
  }
  const url = await start();
  return {
    url,
    cli,
    api: connect({ url, token: readFileSync(join(box.env.RAILYARD_HOME, "token"), "utf8").trim() }),
    kill: () => end("SIGKILL"),
    stop: () => end("SIGTERM"),
    start: () => start(new URL(url).port),
  };
}

let launched;

/** One for all the tests of a worker, because its start costs as much as a short test. */
async function launchChromium() {
  const home = mkdtempSync(join(tmpdir(), "railyard-chromium-"));
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? locate("chromium"),
    args: FLAGS,
    env: { HOME: home, PATH: "/usr/bin:/bin", LANG: "C.UTF-8" },
    handleSIGTERM: false,
  });
  browser.once("disconnected", () => (launched = undefined));
  // Vitest ends a worker with SIGTERM. At an exit, Playwright ends the browser and removes its profile.
  process.once("SIGTERM", () => process.exit());
  process.once("exit", () => rmSync(home, { recursive: true, force: true, maxRetries: 5 }));
  return browser;
}

/**
 * Real Chromium with cookies, storage and a cache of its own. The test fails if a page logs an error, breaks the content
 * security policy, or asks another host for anything. Chromium logs every refused request, so a test that brings one about
 * names it in `tolerate`.
 */
export async function browserFor({ url, api }, options = {}) {
  const browser = await (launched ??= launchChromium());
  const context = await browser.newContext({ viewport: DESKTOP, baseURL: url, locale: "en-GB", ...options });
  context.setDefaultTimeout(30_000);
  const faults = [];
  const tolerated = [];
  context.on(
    "console",
    (message) => message.type() === "error" && faults.push(`${message.text()} ${message.location().url}`),
  );
  context.on("weberror", (error) => faults.push(error.error().stack));
  context.on(
    "request",
    (request) =>
      new URL(request.url()).origin === url ||
      request.url().startsWith("data:") ||
      faults.push(`Asked for ${request.url()}`),
  );
  onTestFinished(async () => {
    await context.close();
    expect(faults.filter((fault) => !tolerated.some((pattern) => pattern.test(fault)))).toEqual([]);
  });

  async function open(path) {
    const page = await context.newPage();
    await page.goto(path);
    return page;
  }
  return {
    context,
    open,
    tolerate: (...patterns) => tolerated.push(...patterns),
    async signIn(path) {
      const page = await open((await api.createSignInLink()).path);
      await page.getByRole("heading", { level: 1, name: /^(Inbox|Welcome)$/ }).waitFor();
      if (path) await page.goto(path);
      return page;
    },
  };
}

/** Until nothing on the page is still loading. */
export async function settled(page) {
  await page.getByRole("heading", { level: 1 }).waitFor();
  await page.waitForFunction(
    () => !document.querySelector('.loading, [aria-busy="true"]') && document.fonts.status === "loaded",
  );
}

/** What axe finds serious or critical, in both themes. */
export async function accessibilityFaults(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const faults = [];
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"], preload: false }));
    for (const { id, nodes } of violations.filter(({ impact }) => impact === "serious" || impact === "critical"))
      faults.push(`${colorScheme} ${id}: ${nodes[0].html.slice(0, 200)} ${nodes[0].failureSummary}`);
  }
  return faults;
}

/** Finds things as a user does, by role and name. */
export const user = (scope) => ({
  button: (name) => scope.getByRole("button", { name, exact: true }),
  link: (name) => scope.getByRole("link", { name, exact: typeof name === "string" }),
  field: (name) => scope.getByLabel(name, { exact: true }),
  sees: (text) => scope.getByText(text).filter({ visible: true }).first().waitFor(),
  dialog: () => user(scope.getByRole("dialog")),
  region: (name) => user(scope.getByRole("region", { name, exact: true })),
});
