import { readdirSync } from "node:fs";
import { setTimeout as delay } from "node:timers/promises";
import { expect, it } from "vitest";
import { processesIn } from "../support/claude-stub.ts";
import { familyOf, manyFiles, median, memoryOf, millisecondsOf, print, report } from "./measure.ts";
import { served } from "./served.ts";

const [RUNS, STRETCH] = [500, 100];
/** Longer than the server keeps an unused shell or connection. */
const REST_MS = 6000;

it("500 runs in a row", async () => {
  const y = await served({ files: manyFiles(200) });
  const { pid } = y.server.cli.server();
  const readings = [];
  for (let made = 0; made < RUNS;) {
    const times = [];
    for (const end = made + STRETCH; made < end; made++) {
      const [action, decision] = made % 2 === 0 ? ["merge-local", "merged"] : ["discard", "discarded"];
      const work = { agent: `echo ${made} >made.txt`, specs: [`Task ${made}`] };
      times.push(await millisecondsOf(async () => expect(await y.decide(await y.run(work), action)).toBe(decision)));
    }
    await delay(REST_MS);
    readings.push({
      heap: await y.liveHeap(),
      memory: memoryOf(pid),
      handles: readdirSync(`/proc/${pid}/fd`).length,
      processes: new Set([...familyOf(pid).map((one) => one.pid), ...processesIn(y.box.root)]).size,
      worktrees: y.repo.git("worktree", "list").split("\n").length - 1,
      ms: median(times),
    });
    const figures = Object.entries(readings.at(-1)).map(([name, value]) => `${name} ${Number(value.toFixed(1))}`);
    print(`In a row, after ${made}: ${figures.join(", ")}`);
  }
  const growth = (name) => readings.at(-1)[name] - readings[0][name];
  report("In a row: growth of the live heap, from run 100 to run 500", growth("heap"), "MiB", { atMost: 2 });
  report("In a row: growth of resident memory", growth("memory"), "MiB", { atMost: 10 });
  for (const name of ["handles", "processes", "worktrees"])
    report(`In a row: growth of ${name}`, growth(name), "", { atMost: 0 });
});
