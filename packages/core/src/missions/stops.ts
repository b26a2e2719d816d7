import { spokenFor } from "../budgets/budget.ts";
import { isTerminal } from "../delivery/delivery.ts";
import { workOf } from "../delivery/record.ts";
import type { Ports } from "../ports.ts";
import { diagnose } from "../recovery/diagnosis.ts";
import { filesOf, sceneOf } from "../recovery/scene.ts";
import { hasEnded, type Run } from "../runs/run.ts";
import type { Reader } from "../storage/store.ts";
import { post } from "./record.ts";

/** A question or an approval needs no explaining, and its card asks it. */
const PLAIN_WAITS = ["question", "approval", spokenFor.code];

/** It has failed, or waits for something that will not come by itself, and nobody has given it up. */
export function isStopped(reader: Reader, { status, resumeAt, problem, deliveryId }: Run) {
  const isStuck = status === "waiting" && resumeAt === null && !PLAIN_WAITS.includes(problem?.code ?? "");
  // What can be done about a failure is known only once the rest of its rail has ended.
  const hasFailed = status === "failed" && workOf(reader, deliveryId).every(hasEnded);
  return (hasFailed || isStuck) && !isTerminal(reader.deliveries.get(deliveryId)?.decision ?? "discarded");
}

/** The mission that launched a stopped run, unless it has been told of this stop. */
export function missionToTell(reader: Reader, run: Run) {
  if (run.parentId !== null || !isStopped(reader, run)) return undefined;
  const rootId = reader.deliveries.get(run.deliveryId)?.rootId ?? "";
  const missionId = reader.deliveries.get(rootId)?.origin.originConversationId;
  const entries = missionId === undefined ? [] : reader.missionEntries.of(missionId);
  const isFollowed = entries.some((entry) => entry.kind === "launch" && entry.rootIds.includes(rootId));
  const isTold = entries.some(
    (entry) => entry.kind === "stop" && entry.runId === run.id && entry.attempt === run.fence,
  );
  return isFollowed && !isTold ? missionId : undefined;
}

/** Posts a run's diagnosis, once for each stop. Gives the mission if it did. */
export async function postStop(ports: Ports, run: Run) {
  const { store, clock, ids } = ports;
  const scene = sceneOf(ports, run);
  const { reason, recommendation, command, resumePhase } = diagnose(
    store.read,
    scene,
    await filesOf(scene).catch(() => null),
  );
  return store.write((tx) => {
    const current = tx.runs.get(run.id);
    const missionId = current?.fence === run.fence ? missionToTell(tx, current) : undefined;
    if (missionId === undefined) return undefined;
    const about = { runId: run.id, attempt: run.fence, title: run.title, text: run.problem?.message ?? "" };
    const diagnosis = { reason, recommendation, command, resumePhase };
    post(
      tx,
      { kind: "stop", id: ids.next("stop"), missionId, at: clock.now(), state: "due", ...about, diagnosis },
      clock.now(),
    );
    return missionId;
  });
}
