import { event } from "../events/event.ts";
import type { Ports } from "../ports.ts";
import type { Transaction } from "../storage/store.ts";
import { clip } from "../text/clip.ts";
import type { Attempt } from "./attempt.ts";
import type { Job, Reporter } from "./job.ts";
import type { Run } from "./run.ts";

const MAX_LOG_ENTRY_CHARACTERS = 16_000;

/** The attempt and its run, if the attempt is still the one that may write. */
export function holding(tx: Transaction, attemptId: string): { attempt: Attempt; run: Run } | undefined {
  const attempt = tx.attempts.get(attemptId);
  const run = attempt && tx.runs.get(attempt.runId);
  return run && attempt.result === null && run.fence === attempt.fence ? { attempt, run } : undefined;
}

export function fencedReporter(
  { store, transcripts, clock, ids }: Pick<Ports, "store" | "transcripts" | "clock" | "ids">,
  job: Job,
): Reporter {
  const own = { runId: job.run.id, attemptId: job.attempt.id };
  const about = { projectId: job.run.projectId, runId: job.run.id };

  async function report(change: (tx: Transaction, held: { attempt: Attempt; run: Run }) => void) {
    store.write((tx) => {
      const held = holding(tx, own.attemptId);
      if (!held) throw new Error(`Attempt ${job.attempt.fence} of ${own.runId} is no longer the current one`);
      change(tx, held);
    });
  }

  return {
    log: ({ type, text }) =>
      transcripts.append(own.runId, {
        at: clock.now(),
        stepId: job.step.id,
        type,
        text: clip(text, MAX_LOG_ENTRY_CHARACTERS),
      }),

    progress: (update) => report((tx, { attempt }) => tx.attempts.put({ ...attempt, ...update })),

    worktreeCreated: (worktree) =>
      report((tx, { run }) => tx.runs.put({ ...run, worktree, hasBranch: run.branch !== null })),

    warn: (warning) =>
      report((tx, { run }) => {
        if (run.warnings.some(({ code, message }) => code === warning.code && message === warning.message)) return;
        tx.runs.put({ ...run, warnings: [...run.warnings, warning] });
        tx.events.append(event("run.warned", clock.now(), about, warning));
      }),

    async callStarted({ model, input, request }) {
      const id = ids.next("call");
      await report((tx) => {
        tx.calls.put({
          ...own,
          id,
          role: request.role,
          model,
          provider: job.run.provider,
          billing: job.frozen.billing,
          sessionId: request.sessionId,
          status: "running",
          usage: null,
          microUsd: null,
          startedAt: clock.now(),
          endedAt: null,
        });
        tx.turns.put({ callId: id, runId: own.runId, stepId: job.step.id, input, request, answer: null });
      });
      return id;
    },

    callUpdated: (id, update, answer) =>
      report((tx) => {
        const call = tx.calls.of(own.runId).find((candidate) => candidate.id === id);
        if (call?.status !== "running") return;
        const ended = update.status !== undefined && update.status !== "running";
        tx.calls.put({ ...call, ...update, endedAt: ended ? clock.now() : null });
        const turn = answer && tx.turns.of(own.runId).find(({ callId }) => callId === id);
        if (turn) tx.turns.put({ ...turn, answer });
        if (ended) tx.events.append(event("call.ended", clock.now(), about, { callId: id }));
      }),

    receipt: (receipt) =>
      report((tx) => tx.receipts.put({ ...own, ...receipt, id: ids.next("rcpt"), createdAt: clock.now() })),
  };
}
