import { cpus } from "node:os";
import { gzipSync } from "node:zlib";
import { it } from "vitest";
import { paths } from "../../packages/ui/src/data/paths.ts";
import { settled } from "../support/browser.ts";
import { web } from "../support/web.ts";
import { median, print, report } from "./measure.ts";

const ROUNDS = 5;

/** The median time from asking for the address until a frame has been drawn with an element that holds the text. */
async function timeToShow(page, path, selector, text) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    await page.goto(path, { waitUntil: "commit" });
    const shown = ([where, what]) =>
      [...document.querySelectorAll(where)].some((one) => one.textContent.includes(what)) && performance.now();
    times.push(await (await page.waitForFunction(shown, [selector, text])).jsonValue());
  }
  return median(times);
}

/** The longest that the page's thread was held while `act` ran. Chromium reports none under 50 ms. */
async function longestTask(page, act) {
  await page.evaluate(() => {
    window.longest = 0;
    new PerformanceObserver((list) =>
      list.getEntries().forEach(({ duration }) => (window.longest = Math.max(window.longest, duration))),
    ).observe({ type: "longtask" });
  });
  await act();
  return page.evaluate(
    () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(() => resolve(window.longest)))),
  );
}

/** Sixty frames: small steps, as from a wheel, between jumps, as from the scroll bar. */
const scrollThrough = (page, selector) =>
  page.locator(selector).evaluate(async (box) => {
    for (let frame = 0; frame < 60; frame++) {
      box.scrollTop = frame % 10 === 0 ? (box.scrollHeight * frame) / 60 : box.scrollTop + 120;
      await new Promise(requestAnimationFrame);
    }
  });

const heapMb = (page) => page.evaluate(() => performance.memory.usedJSHeapSize / 1e6);

it("the first page", async () => {
  print(`${cpus().length} × ${cpus()[0].model}, Node ${process.version}`);
  const { page } = await web();
  for (const [name, path] of [
    ["inbox", paths.inbox],
    ["welcome page", paths.welcome],
  ]) {
    await page.goto(path);
    await settled(page);
    const scripts = await page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .filter(({ name: url }) => url.endsWith(".js"))
        .map(({ name: url }) => url),
    );
    const sizes = await Promise.all(
      scripts.map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length),
    );
    report(`Script for the ${name}, gzipped`, sizes.reduce((sum, size) => sum + size) / 1000, "kB", { atMost: 150 });
  }
});

it("a run of 200,000 events with a 10 MB line", async () => {
  const { box, page, you, start, settled: ended } = await web();
  const gate = box.gate();
  const print = `seq -f 'event %g of a long and rather talkative run' 199990; head -c 10000000 /dev/zero | tr '\\0' x; echo; seq -f 'tail %g' 9; echo the end`;
  const run = await start({ agent: `${gate.wait}; ${print}; echo x >file` });
  await page.goto(paths.run(run, "log"));
  await you.sees(/^Develop$/);
  await page.evaluate(() => {
    window.peak = 0;
    setInterval(() => (window.peak = Math.max(window.peak, performance.memory.usedJSHeapSize / 1e6)), 20);
  });
  const held = await longestTask(page, async () => {
    await gate.open();
    await page.waitForFunction(() => document.querySelector(".log-line:last-child").textContent.includes("committed"));
  });
  const peak = await page.evaluate(() => window.peak);
  await ended(run);
  report("Log: heap at its highest while following it live", peak, "MB", { atMost: 100 });
  report("Log: longest task while following it live", held, "ms");
  report("Log: until its tail shows", await timeToShow(page, paths.run(run, "log"), ".log-text", "the end"), "ms", {
    atMost: 1000,
  });
  report("Log: heap with its tail showing", await heapMb(page), "MB", { atMost: 100 });
  report(
    "Log: until a search finds its first line",
    await timeToShow(page, `${paths.run(run, "log")}?q=event+1+of`, "mark", "event 1 of"),
    "ms",
  );
});

it("a diff of 5,000 files", async () => {
  const { page, you, run } = await web();
  const write = `const fs = require("fs"); for (let n = 0; n < 5000; n++) { const folder = "src/part" + (n % 50); fs.mkdirSync(folder, { recursive: true });
    fs.writeFileSync(folder + "/file" + n + ".ts", Array.from({ length: 20 }, (_, line) => "export const value" + line + " = compute(" + n + ", true);\\n").join("")); }`;
  const made = await run({ agent: `node -e '${write}'` });
  report("Diff: until its first file shows", await timeToShow(page, paths.delivery(made), ".source", "compute"), "ms");
  await page.locator(".hljs-keyword").first().waitFor();
  report("Diff: longest task while scrolling", await longestTask(page, () => scrollThrough(page, "#content")), "ms", {
    atMost: 200,
  });
  const filtering = await longestTask(page, async () => {
    await you.field("Filter files").pressSequentially("file4999");
    await you.region("src/part49/file4999.ts").sees("compute");
  });
  report("Diff: longest task while filtering", filtering, "ms", { atMost: 200 });
  report("Diff: heap", await heapMb(page), "MB");
});

it("a board of 5,000 specs", async () => {
  const { page, you, api, projectId } = await web();
  for (let number = 1; number <= 5000; number++)
    await api.createSpec({
      projectId,
      title: `Spec number ${number}`,
      description: "Words to search through. ".repeat(40),
      labels: [`area-${number % 20}`],
    });
  report(
    "Board: until its first spec shows",
    await timeToShow(page, paths.board(projectId), ".spec-row", "Spec number 1"),
    "ms",
    { atMost: 1000 },
  );
  report(
    "Board: longest task while scrolling",
    await longestTask(page, () => scrollThrough(page, ".backlog-rows")),
    "ms",
    { atMost: 200 },
  );
  const searching = await longestTask(page, async () => {
    await you.field("Search specs").pressSequentially("number 4999");
    await you.sees(/^1 spec$/);
  });
  report("Board: longest task while searching", searching, "ms", { atMost: 200 });
  report("Board: heap", await heapMb(page), "MB");
});
