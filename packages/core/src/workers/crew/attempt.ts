import { isRefusal, messageOf } from "../../errors.ts";
import { outcomeOf, latestSnapshot, type StepResult } from "../../runs/attempt.ts";
import { attend, type Register } from "../../runs/attend.ts";
import { type Executor, workspaceOf } from "../../runs/executor.ts";
import type { Job } from "../../runs/job.ts";
import type { StepRef } from "../../runs/scheduler.ts";
import { isUnmet } from "../../sandbox/choice.ts";
import { leftoverOf } from "../leftover.ts";
import { receiptPaths } from "../travel.ts";
import type { Haulage } from "./haulage.ts";
import { discard } from "./leftovers.ts";
import { isFenced, type Link } from "./link.ts";
import { localise } from "./localise.ts";
import type { WorkerPorts } from "./ports.ts";
import type { Records } from "./records.ts";
import { withRemedyHere } from "./remedies.ts";
import { remoteReporter } from "./reporter.ts";

export interface Crew {
  ports: WorkerPorts;
  link: Link;
  executor: Executor;
  haulage: Haulage;
  records: Records;
  /** Calls back when the coordinator has news of the runs. Returns a function that unsubscribes. */
  onNews: (listener: () => void) => () => void;
}

/** An attempt that this process has asked for, or is doing. */
export interface Attendance {
  controller: AbortController;
  job?: Job;
  /** Its run has been cancelled, which ends any attempt that began before that. */
  isCancelled: boolean;
}

export function heedCancel({ controller, job, isCancelled }: Attendance) {
  if (isCancelled && job?.run.cancelRequested === false) controller.abort();
}

/** Anything but a refusal means that the coordinator cannot be told, and the attempt then stays open. */
function failedTo(what: string, error: unknown): StepResult {
  if (!isRefusal(error) || isFenced(error)) throw error;
  const message = `The worker could not ${what}: ${messageOf(error)}`;
  return { kind: "stop", problem: { code: "transfer_failed", message, remedy: "Remove the cause" } };
}

/** Does one attempt as the coordinator would, and fetches what it needs before and sends what it made after. */
export async function doAttempt(crew: Crew, { runId, stepId }: StepRef, attendance: Attendance) {
  const { ports, link, haulage, records, onNews } = crew;
  const { arriving } = receiptPaths(ports.transcripts);
  const receipts: string[] = [];
  let ship: ReturnType<Haulage["shipper"]> | undefined;
  let reported = (): Promise<unknown> => Promise.resolve();

  /** Gives a result if the attempt cannot begin. */
  async function prepare(job: Job): Promise<StepResult | undefined> {
    const { run, frozen, history } = job;
    if (isUnmet(frozen.sandbox)) {
      const message = `A sandbox is required on ${run.worker}. ${frozen.sandbox.reason}`;
      return { kind: "stop", problem: { code: "sandbox_unavailable", message, remedy: "Remove the cause" } };
    }
    try {
      // It is from before the run was elsewhere, or was never finished.
      if (run.worktree === null && (await workspaceOf(ports, job).exists()))
        await discard(ports, leftoverOf(run, frozen, history));
      await haulage.fetch(job);
      return undefined;
    } catch (error) {
      return failedTo("get the run's files", error);
    }
  }

  async function sendWork(job: Job, result: StepResult) {
    const { commit, fork } = result.facts ?? {};
    try {
      // The parts start from this tree, on any worker.
      if (fork && fork.tree !== latestSnapshot(job.history)?.tree)
        await workspaceOf(ports, job).snapshot(`${job.attempt.fence}-${job.step.id}`, fork.tree);
      await ship?.({ commits: commit ? [commit.id] : [], receipts: [...receipts, ...(commit ? [commit.tree] : [])] });
      return result;
    } catch (error) {
      return result.kind === "stop" && !isFenced(error) ? result : failedTo("send the run's work", error);
    }
  }

  /** A record that is refused must not keep the step from ending. */
  async function sendRecords({ attempt, agent, step }: Job) {
    try {
      await Promise.all([records.sendLog(runId), records.sendRecordings(runId, `${attempt.fence}-${step.id}`)]);
    } catch (error) {
      if (!isRefusal(error) || isFenced(error)) throw error;
      const message = `Some of the log or the saved output is only in ${ports.transcripts.folder(runId, ".")}, on its worker. ${error.message}`;
      const warning = { code: "records_left", message };
      await link.workerReport({ attemptId: attempt.id, agent, report: { name: "warn", warning } });
    }
  }

  const register: Register = {
    async take(step) {
      const taken = await link.workerTake({ runId, stepId: step, attemptId: ports.ids.next("att") });
      if (!taken) return undefined;
      const { job: sent, rules, isOrphan } = taken;
      const job: Job = {
        ...sent,
        ...(await localise(ports, { ...sent, rules })),
        receipts: sent.receipts.map(arriving),
        parts: sent.parts.map((part) => ({ ...part, receipts: part.receipts.map(arriving) })),
      };
      heedCancel(Object.assign(attendance, { job }));
      // An attempt that is asked for again may be older than a cancel. An orphan's call is first read to its end.
      const isStale = job.run.cancelRequested && job.step.id !== job.frozen.loop.finally;
      if (isStale && (!isOrphan || step === null)) attendance.controller.abort();
      ship = haulage.shipper(job);
      return { job, isOrphan };
    },

    reporter(job) {
      const { reporter, settled } = remoteReporter(ports, link, job, {
        onNews,
        beforeSnapshot: async () => ship?.(),
        onReceipt: (tree) => receipts.push(tree),
        onFenced: () => attendance.controller.abort(),
      });
      reported = settled;
      return reporter;
    },

    async finish(job, given) {
      const result = await sendWork(job, withRemedyHere(job, given, ports.disk.freeBytes()));
      await Promise.all([reported(), sendRecords(job)]);
      await link.workerFinish({ attemptId: job.attempt.id, result });
      ports.say(`${runId} ${job.step.id}: ${outcomeOf(result)}`);
    },
  };

  const executor: Executor = {
    ...crew.executor,
    execute: async (job, ...rest) => (await prepare(job)) ?? crew.executor.execute(job, ...rest),
  };
  try {
    await records.whileLogging(runId, () => attend(executor, register, stepId, attendance.controller.signal));
  } catch (error) {
    if (!isFenced(error)) throw error;
    ports.say(`${runId} has gone on without this worker.`);
  }
}
