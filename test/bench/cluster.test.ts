import { closeSync, openSync, readFileSync, writeSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { expect, it } from "vitest";
import { cluster } from "../cluster/cluster.ts";
import { cpuOf, manyFiles, memoryOf, percentile, print } from "./measure.ts";

const SCHEDULERS = ["embedded", "temporal"];
const WAIT_SECONDS = 20;
const [SLOTS, WAVES, CROWD] = [4, 2, 200];
const files = manyFiles(200);

const untilIdle = ({ api }) =>
  expect.poll(async () => (await api.getServer()).activeRuns, { timeout: 900_000, interval: 250 }).toBe(0);

async function delivered({ api, projectId }) {
  const { deliveries } = await api.listDeliveries({ projectId, limit: CROWD });
  return deliveries.filter(({ decision }) => decision === "on_review").length;
}

it.each(SCHEDULERS.flatMap((scheduler) => [1, 2, 4].map((workers) => [scheduler, workers])))(
  "%s with %i workers",
  async (scheduler, workers) => {
    const y = await cluster({ scheduler, workers, slots: SLOTS, files, settings: { checkSlots: SLOTS } });
    const total = workers * SLOTS * WAVES;
    const began = performance.now();
    await y.startMany(total, { agent: `sleep ${WAIT_SECONDS}; echo done >a` });
    await untilIdle(y);
    const minutes = (performance.now() - began) / 60_000;
    expect(await delivered(y)).toBe(total);
    print(
      `${scheduler}, ${workers} workers: ${(total / minutes).toFixed(1)} runs a minute, of at most ${(workers * SLOTS * 60) / WAIT_SECONDS}`,
    );
  },
);

it.each(SCHEDULERS)(`%s with ${CROWD} runs under way`, async (scheduler) => {
  const settings = { railLimit: CROWD, checkSlots: 4 };
  const y = await cluster({ scheduler, workers: 4, slots: CROWD / 4, files, settings });
  const { pid } = await y.api.getServer();
  const [gate, arrivals] = [y.box.gate(), y.box.file("arrivals")];
  const line = openSync(y.box.file("gate"), "r+");
  y.box.at(y.box.root).write({ arrivals: "" });
  const atRest = { cpu: cpuOf(pid), memory: memoryOf(pid) };
  await y.startMany(CROWD, { agent: `echo >>${arrivals}; ${gate.wait}; echo done >a` });
  await expect.poll(() => readFileSync(arrivals).length, { timeout: 900_000, interval: 250 }).toBe(CROWD);

  const before = cpuOf(pid);
  await delay(WAIT_SECONDS * 1000);
  const waiting = cpuOf(pid);
  const memory = memoryOf(pid);
  const times = [];
  while (times.length < 200) {
    const asked = performance.now();
    await y.api.listRuns({ projectId: y.projectId, limit: 20 });
    times.push(performance.now() - asked);
  }
  const asked = cpuOf(pid);

  writeSync(line, "\n".repeat(CROWD));
  await untilIdle(y);
  closeSync(line);
  const after = cpuOf(pid);
  expect(await delivered(y)).toBe(CROWD);
  const perRun = (part) => (((before[part] - atRest.cpu[part] + after[part] - asked[part]) / CROWD) * 1000).toFixed(0);
  const [p50, p99] = [50, 99].map((rank) => percentile(times, rank).toFixed(0));
  print(`${scheduler}, the coordinator with ${CROWD} agents waiting:
  ${(((waiting.whole - before.whole) / WAIT_SECONDS) * 100).toFixed(1)}% of a core, ${memory.toFixed(0)} MiB (${atRest.memory.toFixed(0)} before the launch)
  a page of runs in ${p50} ms, p99 ${p99} ms
  ${perRun("own")} ms of its own CPU for each run, and ${perRun("whole")} ms with its git`);
});
