import { embeddedScheduler } from "@railyard/core";
import { expect, it } from "vitest";
import { stepQueue } from "../plugin.ts";
import { schedulerConformance } from "../testing.ts";

const open = () => embeddedScheduler({ logger: { error() {} } });

for (const { name, run } of schedulerConformance({ id: "embedded", open }))
  it(`${name}`, () => expect(run()).resolves.toBeUndefined());

const withRefs = (change) => (scheduler) => ({
  start: (driver) =>
    scheduler.start({
      ...driver,
      decide: async (runId) => ({ ready: (await driver.decide(runId)).ready.map(change) }),
    }),
});

it.each([
  ["within its limit", withRefs((step) => ({ ...step, slot: null }))],
  ["the lowest first", withRefs((step) => ({ ...step, order: "" }))],
  ["must be alone", withRefs((step) => ({ ...step, slot: step.slot && { ...step.slot, alone: false } }))],
  ["cancels one run", (scheduler) => ({ cancel: async (runId) => void scheduler.cancel(runId) })],
  ["stops:", (scheduler) => ({ stop: async () => void scheduler.stop() })],
])("fails a scheduler that is broken for the case “%s”", async (words, breakIt) => {
  const broken = (scheduler) => ({ ...scheduler, ...breakIt(scheduler) });
  const { run } = schedulerConformance({ id: "broken", open: () => broken(open()) }).find(({ name }) =>
    name.includes(words),
  );
  await expect(run()).rejects.toMatchObject({ code: "ERR_ASSERTION" });
});

it("offers schedulers a queue in which each host has its own slots", async () => {
  const queue = stepQueue();
  const started = [];
  const slot = { kind: "agents", pool: "agents", limit: 1, alone: false };
  for (const [runId, host] of Object.entries({ a: "north", b: "north", c: "south", d: null }))
    void queue.run({ runId, stepId: "step", host, slot, order: runId }, () => new Promise(() => started.push(runId)));
  await expect.poll(() => started).toEqual(["a", "c", "d"]);
});
