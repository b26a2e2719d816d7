import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import type { Client } from "@temporalio/client";
import type { PluginContext, Scheduler } from "railyard/plugin";
import { attend } from "./attend.ts";
import { ownSteps } from "./own-steps.ts";
import { type Decision, KIND, queueOf, WAKE, WORKFLOW, workflowIdOf } from "./protocol.ts";
import { placeOf, type Settings } from "./settings.ts";
import { pendingWakes } from "./wakes.ts";

/** How long a run can stand still if Temporal has lost its workflow and no outage was seen. */
const SWEEP_MS = 60_000;

/** The coordinator's side. The driver is asked at once, and Temporal is told in the background. */
export function temporalScheduler({ config, logger }: PluginContext<Settings>, cluster: string): Scheduler {
  const place = placeOf(config, { address: "127.0.0.1:7233", namespace: "default", cluster });
  const epoch = randomUUID();
  const stopping = new AbortController();
  const wakes = pendingWakes();
  /** The runs that have been woken since the start, and whether each had work when it was last asked about. */
  const hasWork = new Map<string, boolean>();
  let steps: ReturnType<typeof ownSteps> | undefined;
  let attending: Promise<void> | undefined;
  let sweeper: NodeJS.Timeout | undefined;

  async function ask(runId: string) {
    const named = (await steps?.decide(runId)) ?? [];
    hasWork.set(runId, named.length > 0);
    return named;
  }

  async function decide(runId: string): Promise<Decision | null> {
    if (stopping.signal.aborted) return null;
    try {
      // A workflow outlives a coordinator, but when a run is taken up again is the engine's to say.
      return { steps: hasWork.has(runId) ? await ask(runId) : [], epoch };
    } catch (error) {
      logger.error(`${runId} could not be advanced`, error);
      return null;
    }
  }

  async function wake(runId: string) {
    if (stopping.signal.aborted) return;
    const hadWork = hasWork.get(runId);
    if ((await ask(runId)).length > 0 || hadWork) wakes.add(runId);
  }

  function sweep() {
    for (const [runId, busy] of hasWork) if (busy) wakes.add(runId);
  }

  const signalRun = (client: Client, runId: string) =>
    client.workflow.signalWithStart(WORKFLOW, {
      workflowId: workflowIdOf({ cluster, runId }),
      taskQueue: queueOf(cluster, null),
      args: [{ cluster, runId }],
      signal: WAKE,
    });

  return {
    invitation: { kind: KIND, ...place },
    async start(driver) {
      steps = ownSteps(driver, logger);
      sweeper = setInterval(sweep, SWEEP_MS).unref();
      attending = attend({
        settings: config,
        place,
        host: null,
        logger,
        signal: stopping.signal,
        execute: steps.deliver,
        coordinating: {
          bundle: fileURLToPath(new URL("workflow.bundle.js", import.meta.url)),
          decide,
          wakes,
          signalRun,
          onReturn: sweep,
        },
      });
    },
    wake,
    async cancel(runId) {
      await steps?.abort(runId);
      await wake(runId);
    },
    async stop() {
      clearInterval(sweeper);
      stopping.abort();
      await Promise.all([steps?.stop(), attending]);
    },
  };
}
