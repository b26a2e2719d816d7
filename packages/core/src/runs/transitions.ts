import { followRun } from "../delivery/follow-run.ts";
import { event } from "../events/event.ts";
import { asDelivered, deliveriesOf } from "../joint/shares.ts";
import { applyAddenda, reopenAddenda } from "../specs/addenda.ts";
import { saveSpec } from "../specs/backlog.ts";
import { afterRun } from "../specs/status.ts";
import { warningsWithUnread } from "../steering/record.ts";
import type { Transaction } from "../storage/store.ts";
import { foremost, openParts } from "./family.ts";
import { hasEnded, type Run } from "./run.ts";

/** Stores a run whose status has changed, and moves its delivery and its spec in the same transaction. */
export function moveRun(tx: Transaction, moved: Run, now: string): Run {
  const resumeAt = moved.status === "waiting" ? moved.resumeAt : null;
  const warnings = warningsWithUnread(tx, moved);
  const run = { ...moved, warnings, resumeAt, dismissed: false, endedAt: hasEnded(moved) ? now : null };
  const { id: runId, projectId } = run;
  tx.runs.put(run);
  const data = {
    status: run.status,
    reason: run.problem?.code ?? null,
    purpose: run.purpose,
    parentId: run.parentId ?? undefined,
  };
  tx.events.append(event("run.updated", now, { projectId, runId }, data));
  if (run.parentId !== null) {
    followParts(tx, run.parentId, now);
    return run;
  }

  const ended = hasEnded(run);
  if (ended && run.purpose === "work") {
    const worked = run.status === "succeeded";
    // A revision that fails leaves its specs with the work that they had.
    const delivered = deliveriesOf(tx, run).flatMap(({ head }) => head?.specIds ?? []);
    for (const spec of run.specIds.flatMap((id) => tx.specs.get(projectId, id) ?? [])) {
      if (worked) applyAddenda(tx, spec, runId);
      else reopenAddenda(tx, spec, [runId]);
      saveSpec(tx, afterRun(spec, runId, worked || delivered.includes(spec.id)), now);
    }
  }
  for (const seen of asDelivered(run)) followRun(tx, seen, ended, now);
  return run;
}

/** A run that has split waits when all its open parts do, for the reason of the first. Otherwise it is running. */
export function followParts(tx: Transaction, runId: string, now: string) {
  const run = tx.runs.get(runId);
  if (!run || hasEnded(run)) return;
  const open = openParts(tx, runId);
  const waiting = !run.cancelRequested && open.every(({ status }) => status === "waiting") ? foremost(open) : undefined;
  const problem = waiting?.problem
    ? { ...waiting.problem, message: `${waiting.part?.name}: ${waiting.problem.message}` }
    : null;
  const status = problem ? "waiting" : "running";
  if (status !== run.status || problem?.message !== run.problem?.message)
    moveRun(tx, { ...run, status, problem, resumeAt: null }, now);
}
