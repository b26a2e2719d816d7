import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { Invitation, Scheduler, SchedulerKind } from "../plugin.ts";
import { memoryDriver, type PlannedStep } from "./scheduler-driver.ts";

/** A kind whose schedulers have no invitation needs no `receive`. */
export type TestedKind = Pick<SchedulerKind, "id" | "open"> & Partial<Pick<SchedulerKind, "receive">>;

/** A started scheduler in a cluster of its own, over a driver in memory. */
export async function schedulerStage(kind: TestedKind) {
  const cluster = randomUUID();
  const memory = memoryDriver();
  const leaving = new AbortController();
  const schedulers: Scheduler[] = [];
  const workers: Promise<void>[] = [];
  let passes = 0;

  async function open() {
    const opened = kind.open({ cluster });
    schedulers.push(opened);
    await opened.start({
      decide: memory.driver.decide,
      async execute(step, context) {
        if (opened.invitation && step.host !== null) memory.note(`astray ${step.stepId}`);
        else await memory.driver.execute(step, context);
      },
    });
    return opened;
  }

  let scheduler = await open();

  async function launch(runId: string, ...steps: PlannedStep[]) {
    memory.plan(runId, ...steps);
    await scheduler.wake(runId);
  }

  return {
    ...memory,
    cluster,
    scheduler,
    launch,
    /** Starts another scheduler in the same cluster, which later launches go to. */
    reopen: async () => (scheduler = await open()),
    /** Without an invitation, the driver reaches the hosts, and they need not join. */
    join(...hosts: string[]) {
      const { invitation } = scheduler;
      if (!invitation) return;
      assert.equal(invitation.kind, kind.id, "The invitation names another kind");
      assert.ok(kind.receive, "A scheduler with an invitation needs receive()");
      for (const host of hosts)
        workers.push(
          kind.receive({
            invitation: JSON.parse(JSON.stringify(invitation)) as Invitation,
            host,
            execute: (step) => memory.perform(step, host),
            signal: leaving.signal,
          }),
        );
    },
    /** Tells the hosts to leave, and waits for that. */
    async leave() {
      leaving.abort();
      await Promise.all(workers);
    },
    /** Takes a run of two steps to its end. What should not happen has had time to by then. */
    async pass(host: string | null = null) {
      const id = `pass-${++passes}`;
      await launch(id, { id: `${id}a`, host }, { id, host, after: `${id}a` });
      await memory.saw(host === null ? `end ${id}` : `end ${id} on ${host}`);
    },
    async close() {
      leaving.abort();
      memory.release("*");
      await Promise.all([...schedulers.map((one) => one.stop()), ...workers]);
    },
  };
}
