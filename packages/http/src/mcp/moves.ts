import type { DeliveryView, Diagnosis, Packet, Recovery, RunView } from "@railyard/core/api";
import { isAtRest } from "@railyard/core/api";
import type { Fields, Move } from "./action.ts";

export const move = (tool: string, action: string, fields: Fields = {}, ...add: string[]): Move => ({
  tool,
  arguments: { action, ...fields },
  ...(add.length > 0 && { add }),
});

export const waitFor = (subject: Fields): Move => ({ tool: "wait", arguments: subject });

export function runMoves(run: Pick<RunView, "runId" | "deliveryId" | "status">): Move[] {
  const { runId, deliveryId } = run;
  if (!isAtRest(run)) return [waitFor({ runId }), move("runs", "log", { runId })];
  return [
    run.status === "succeeded" ? move("deliveries", "packet", { deliveryId }) : move("runs", "diagnose", { runId }),
  ];
}

/** The diagnosis's own recommendation, as calls. */
export function diagnosisMoves({ runId, recommendation }: Diagnosis): Move[] {
  const run = { runId };
  const evidence = move("runs", "evidence", run);
  const inspect = move("recovery", "inspect", run);
  const diff = move("recovery", "diff", run);
  const resume = move("runs", "resume", run);
  return {
    inspect_saved_evidence: [evidence],
    wait_for_active_run: [waitFor(run)],
    prepare_delivery: [move("runs", "settle", run)],
    inspect_delivery: [move("deliveries", "packet", { deliveryId: runId })],
    answer_question: [move("runs", "resume", run, "answer")],
    inspect_and_approve: [diff],
    repair_before_retry: [inspect, evidence],
    inspect_interrupted_writes: [diff, resume],
    diagnose_before_retry: [evidence, inspect, resume],
  }[recommendation];
}

export function recoveryMoves(recovery: Recovery, { runId }: Fields): Move[] {
  const check = move("recovery", "check", { runId, kind: "verification" }, "checkId", "reason");
  if (recovery.action === "inspect")
    return [move("recovery", "diff", { runId }), move("recovery", "read_file", { runId }, "path"), check];
  if (recovery.action === "read_file")
    return [move("recovery", "patch", { runId, expectedHash: recovery.hash }, "path", "oldText", "newText", "reason")];
  if (recovery.action === "patch") return [check];
  if (recovery.action !== "check") return [];
  return recovery.repair.status === "passed"
    ? [move("runs", "plan_resume", { runId }), move("runs", "resume", { runId })]
    : [move("recovery", "inspect", { runId })];
}

/** What the delivery's table allows, bound to the state that was read. */
export function deliveryMoves({ deliveryId, decision, head, legalActions, legalMoves, runs }: DeliveryView): Move[] {
  const commit = head && { expectedCommit: head.commit };
  const others = {
    "merge-pr": [move("decide", "merge-pr", { deliveryId, ...commit })],
    checkout: [move("decide", "checkout", { deliveryId })],
    deliver: [],
  };
  return [
    ...runs
      .filter(({ status }) => status !== "succeeded")
      .slice(0, 1)
      .flatMap(runMoves),
    ...legalActions.map((action) => move("decide", action, { deliveryId, expectedDecision: decision, ...commit })),
    ...legalMoves.flatMap((name): Move[] => others[name]),
  ];
}

export const packetMoves = ({ delivery, verbs }: Packet): Move[] => [
  move("deliveries", "changes", { deliveryId: delivery.deliveryId }),
  ...(verbs.requestChanges && !delivery.pullRequest
    ? [move("decide", "revise", { deliveryId: delivery.deliveryId }, "note")]
    : []),
  ...deliveryMoves(delivery),
];
