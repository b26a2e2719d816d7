import { spawn } from "node:child_process";
import { once } from "node:events";
import { statSync } from "node:fs";
import { get } from "node:http";
import { setTimeout as delay } from "node:timers/promises";
import { expect, it } from "vitest";
import { BUILT } from "../support/cli.ts";
import { freePort } from "../support/free-port.ts";
import { withHistory } from "./history.ts";
import { inTurns, median, memoryOf, millisecondsOf, percentile, print, report } from "./measure.ts";

const [STARTS, LEARNING_STARTS, IDLE_MS, LOADS] = [9, 12, 20_000, 200];
const BARE_SERVER = `require("node:http").createServer((_, response) => response.end("{}")).listen(process.argv[1], "127.0.0.1")`;

const isHealthy = (port) =>
  new Promise((resolve) =>
    get(`http://127.0.0.1:${port}/api/health`, { agent: false }, (response) =>
      resolve(response.resume().statusCode === 200),
    ).once("error", () => resolve(false)),
  );

async function started(box, args) {
  const port = await freePort();
  const began = performance.now();
  const child = spawn(process.execPath, [...args, `${port}`], { env: box.env, stdio: "ignore" });
  while (!(await isHealthy(port))) {
    expect(child.exitCode).toBeNull();
    await delay(5);
  }
  return { pid: child.pid, ms: performance.now() - began, stop: () => child.kill() && once(child, "exit") };
}

/** What each page of the web app asks for. */
const PAGES = {
  Board: ({ api, projectId }) =>
    Promise.all([api.getBoard({ projectId }), api.searchSpecs({ projectId, status: "open", limit: 100 })]),
  Inbox: ({ api }) => api.getInbox(),
  Runs: ({ api, projectId }) => api.listRuns({ projectId }),
  Spend: ({ api }) => Promise.all([api.getCost({ by: "day" }), api.getCost({ by: "provider", daily: true })]),
};

it("starts, rests and answers with any size of history", async () => {
  const yards = {
    "no history": await withHistory(),
    "a tenth": await withHistory({ specs: 1000, attempts: 10_000 }),
    "the whole": await withHistory({ specs: 10_000, attempts: 100_000 }),
  };
  const { "a tenth": small, "the whole": large } = yards;
  for (const { size, database } of [small, large])
    print(`History: ${JSON.stringify(size)} in ${(statSync(database).size / 2 ** 20).toFixed(0)} MiB`);

  const starters = {
    floor: () => started(small.box, ["-e", BARE_SERVER]),
    ...Object.fromEntries(
      Object.entries(yards).map(([name, { box }]) => [
        name,
        () => started(box, [BUILT, "serve", "--no-open", "--port"]),
      ]),
    ),
  };
  const timed = (start) => () => start().then(({ ms, stop }) => stop().then(() => ms));
  await inTurns(LEARNING_STARTS, { any: timed(starters["no history"]) });
  const starts = await inTurns(
    STARTS,
    Object.fromEntries(Object.entries(starters).map(([name, start]) => [name, timed(start)])),
  );
  report("Start: a bare Node server", median(starts.floor), "ms");
  for (const name of Object.keys(yards))
    report(`Start with ${name}`, median(starts[name]) - median(starts.floor), "ms more", { atMost: 400 });

  const idle = await inTurns(1, starters);
  await delay(IDLE_MS);
  const memory = (name) => memoryOf(idle[name][0].pid);
  report("Idle memory: a bare Node server", memory("floor"), "MiB");
  for (const name of Object.keys(yards)) {
    report(`Idle memory with ${name}`, memory(name), "MiB");
    report(`Idle memory with ${name}`, memory(name) / memory("floor"), "× floor", { atMost: 2 });
  }
  for (const [{ stop }] of Object.values(idle)) await stop();

  for (const y of [small, large]) await y.server.start();
  for (const [page, load] of Object.entries(PAGES)) {
    const timeOf = (y) => async (round) => {
      // Pages are loaded again because something has changed, so no answer can simply be kept.
      if (round % 20 === 10) await y.decide(await y.run({ agent: `echo >${page}${round}` }), "merge-local");
      await y.untilTidy();
      return millisecondsOf(() => load(y));
    };
    const times = await inTurns(LOADS, { small: timeOf(small), large: timeOf(large) });
    report(`${page}: a tenth`, median(times.small), "ms");
    report(`${page}: the whole`, median(times.large), "ms");
    report(`${page}: the whole, first load after a start`, times.large[0], "ms");
    report(`${page}: the whole, p95`, percentile(times.large, 95), "ms", { atMost: 100 });
    report(page, median(times.large) / median(times.small), "× floor", { atMost: 2 });
  }
  expect((await large.api.getCost({})).total.calls).toBeGreaterThanOrEqual(large.size.calls);
  report("Spend by spec: the whole", await millisecondsOf(() => large.api.getCost({ by: "spec" })), "ms");
});
