import { Context } from "@temporalio/activity";
import { DefaultLogger, IllegalStateError, type NativeConnection, Runtime, Worker } from "@temporalio/worker";
import type { StepRef } from "railyard/plugin";
import type { Post } from "./post.ts";
import { HEARTBEAT_MS, queueOf } from "./protocol.ts";
import { whenAborted } from "./waiting.ts";

/** A delivery that waits for a slot counts too, and the slots are not Temporal's to mind. */
const MAX_DELIVERIES = 5000;

/** In place of the SDK's default, which is the machine's name. */
export const identityOf = ({ host }: Post) => host ?? "coordinator";

/** By default the SDK logs every retry, and takes over the process's signals. */
export function quietenSdk() {
  try {
    Runtime.install({
      logger: new DefaultLogger("ERROR", () => {}),
      telemetryOptions: { logging: { filter: { core: "ERROR", other: "ERROR" }, forward: {} } },
      shutdownSignals: [],
    });
  } catch (error) {
    // A process has one runtime: another host's, or that of a program which embeds Railyard.
    if (!(error instanceof IllegalStateError)) throw error;
  }
}

/** What Temporal calls a worker. */
export function createPoller(post: Post, connection: NativeConnection) {
  const { place, host, signal, coordinating } = post;

  async function execute(step: StepRef) {
    if (signal.aborted) return true;
    const activity = Context.current();
    const heart = setInterval(() => activity.heartbeat(), HEARTBEAT_MS);
    try {
      // Temporal cancels a delivery that it has given up, and all of them at a shutdown. The step never hears of it.
      return await Promise.race([post.execute(step), whenAborted(activity.cancellationSignal).then(() => true)]);
    } finally {
      clearInterval(heart);
    }
  }

  return Worker.create({
    connection,
    namespace: place.namespace,
    taskQueue: queueOf(place.cluster, host),
    identity: identityOf(post),
    activities: { execute, ...(coordinating && { decide: coordinating.decide }) },
    maxConcurrentActivityTaskExecutions: MAX_DELIVERIES,
    maxHeartbeatThrottleInterval: HEARTBEAT_MS,
    ...(coordinating && {
      workflowBundle: { codePath: coordinating.bundle },
      maxCachedWorkflows: 1000,
      // After a crash, each workflow waits this long for the coordinator that had it in memory.
      stickyQueueScheduleToStartTimeout: "2s",
    }),
  });
}
