import { allowanceFor } from "../budgets/budget.ts";
import { withBranch } from "../joint/shares.ts";
import type { Ports } from "../ports.ts";
import { changeQuota } from "../providers/availability.ts";
import { adoptCandidate } from "../races/adopt.ts";
import { markRead, steeringFor, watchSteering } from "../steering/record.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { clip } from "../text/clip.ts";
import { areSameCommands } from "../verification/receipt.ts";
import type { Attempt } from "./attempt.ts";
import type { Reported, Reporter } from "./job.ts";
import { addWarning, openCall, updateCall } from "./ledger.ts";
import type { Warning } from "./problem.ts";
import type { Run } from "./run.ts";

const MAX_LOG_ENTRY_CHARACTERS = 16_000;
const MAX_QUOTA_WINDOWS = 10;

/** The attempt and its run, if the attempt is still the one that may write. */
export function holding(tx: Reader, attemptId: string): { attempt: Attempt; run: Run } | undefined {
  const attempt = tx.attempts.get(attemptId);
  const run = attempt && tx.runs.get(attempt.runId);
  return run && attempt.result === null && run.fence === attempt.fence ? { attempt, run } : undefined;
}

function asEntry(text: string) {
  if (text.length <= MAX_LOG_ENTRY_CHARACTERS) return text;
  const note = ` [cut here: it has ${text.length.toLocaleString("en")} characters]`;
  return clip(text, MAX_LOG_ENTRY_CHARACTERS - note.length) + note;
}

export const logTo =
  (
    { transcripts, clock }: Pick<Ports, "transcripts" | "clock">,
    { run, step }: Pick<Reported, "run" | "step">,
  ): Reporter["log"] =>
  ({ type, text }) =>
    transcripts.append(run.id, { at: clock.now(), stepId: step.id, type, text: asEntry(text) });

export function fencedReporter(
  ports: Pick<Ports, "store" | "transcripts" | "providers" | "clock" | "ids">,
  job: Reported,
): Reporter {
  const { store, clock, ids } = ports;
  const own = { runId: job.run.id, attemptId: job.attempt.id };
  const steered = { ...job.attempt, runId: job.run.id, stepId: job.step.id };

  const report = async <Value>(change: (tx: Transaction, held: { attempt: Attempt; run: Run }) => Value) =>
    store.write((tx) => {
      const held = holding(tx, own.attemptId);
      if (!held) throw new Error(`Attempt ${job.attempt.fence} of ${own.runId} is no longer the current one`);
      return { value: change(tx, held) };
    }).value;

  return {
    log: logTo(ports, job),

    progress: (update) => report((tx, { attempt }) => tx.attempts.put({ ...attempt, ...update })),

    worktreeCreated: (worktree) =>
      report((tx, { run }) => tx.runs.put({ ...withBranch(run, run.branch !== null), worktree })),

    warn: (warning) => report((tx) => addWarning(tx, own.runId, warning, clock.now())),

    async rewarn(codes, warnings) {
      const isStale = ({ code, message }: Warning) =>
        codes.includes(code) && !warnings.some((warning) => warning.message === message);
      if (warnings.length === 0 && !store.read.runs.get(own.runId)?.warnings.some(isStale)) return;
      await report((tx, { run }) => {
        tx.runs.put({ ...run, warnings: run.warnings.filter((warning) => !isStale(warning)) });
        for (const warning of warnings) addWarning(tx, own.runId, warning, clock.now());
      });
    },

    callStarted: (call) => report((tx, { run }) => openCall(tx, ports, job, run, call)),

    callUpdated: (...update) => report((tx) => updateCall(tx, ports, job, ...update)),

    overrun: async () =>
      allowanceFor(store.read, store.read.runs.get(own.runId) ?? job.run, job.agent, clock.now()).overrun,

    steering: async () => steeringFor(store.read, steered),

    watchSteering: (signal) => watchSteering(store, steered, signal),

    messagesRead: (callId, read, live) =>
      report((tx, { run }) => markRead(tx, run, read, { at: clock.now(), stepId: job.step.id, callId, live })),

    quota: (window) =>
      report((tx) =>
        changeQuota(tx, job.agent, clock.now(), ({ windows }) => ({
          windows: [...windows.filter(({ name }) => name !== window.name), window].slice(-MAX_QUOTA_WINDOWS),
        })),
      ),

    receipt: (receipt) =>
      report((tx) => tx.receipts.put({ ...own, ...receipt, id: ids.next("rcpt"), createdAt: clock.now() })),

    adopted: (partId) => report((tx, { run }) => adoptCandidate(tx, ports, { run, attemptId: own.attemptId }, partId)),

    receiptsFor: async (tree) =>
      store.read.receipts.forTree(tree).filter(({ runId }) => {
        const { repository, settings } = store.read.runs.frozen(runId);
        return repository.id === job.frozen.repository.id && areSameCommands(settings.setup, job.frozen.settings.setup);
      }),
  };
}
