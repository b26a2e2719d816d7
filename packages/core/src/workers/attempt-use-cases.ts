import { type Handlers, promised } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Books } from "../runs/books.ts";
import type { Job, Reported } from "../runs/job.ts";
import { fencedReporter, holding } from "../runs/reporter.ts";
import { sandboxRules } from "../sandbox/enclosure.ts";
import type { Reader } from "../storage/store.ts";
import { acceptCommit } from "./branch.ts";
import { callingWorker, fenced, ownRun } from "./credentials.ts";
import type { Joined } from "./fitness.ts";
import type { Report, workerProtocol } from "./protocol.ts";
import { receiptPaths, travellingVariables } from "./travel.ts";

type Calls = "workerTake" | "workerReport" | "workerFinish" | "workerLog" | "workerRecordings" | "workerAttachment";

const MAX_REMEMBERED_LOGS = 10_000;

/** The attempt, if it is open and this worker's. */
function heldBy(reader: Reader, { name }: Joined, attemptId: string): Omit<Reported, "agent"> | undefined {
  const held = holding(reader, attemptId);
  if (held?.attempt.worker !== name) return undefined;
  const frozen = reader.runs.frozen(held.run.id);
  const step = frozen.loop.steps.find(({ id }) => id === held.attempt.stepId);
  return step && { ...held, frozen, step };
}

/** An attempt on a worker, as the coordinator records it. */
export const attemptUseCases = (ports: Ports, books: Books): Handlers<Pick<typeof workerProtocol, Calls>> => {
  const { store, transcripts, files, attachmentFiles } = ports;
  const { leaving, arriving } = receiptPaths(transcripts);
  /** How far each log has come, so that a batch whose answer was lost is not written twice. */
  const logged = new Map<string, number>();

  function forWorker(job: Job, { name, offer }: Joined): Job {
    const { billing = job.agent.billing } =
      offer.providers.find(({ id, ready }) => ready && id === job.agent.provider) ?? {};
    return {
      ...job,
      agent: { ...job.agent, billing },
      // A provider keeps its sessions on the machine where it ran.
      history: job.history.map((attempt) => (attempt.worker === name ? attempt : { ...attempt, sessionId: null })),
      receipts: job.receipts.map(leaving),
      parts: job.parts.map((part) => ({ ...part, receipts: part.receipts.map(leaving) })),
      env: travellingVariables(job.env, job.frozen.settings),
      enclosure: null,
    };
  }

  async function record(held: Reported, report: Report) {
    const reporter = fencedReporter("id" in report ? { ...ports, ids: { next: () => report.id } } : ports, held);
    switch (report.name) {
      case "progress":
        return reporter.progress(report.update);
      case "worktreeCreated":
        return reporter.worktreeCreated(report.path);
      case "warn":
        return reporter.warn(report.warning);
      case "rewarn":
        return reporter.rewarn(report.codes, report.warnings);
      case "callStarted":
        return reporter.callStarted(report);
      case "callUpdated":
        return reporter.callUpdated(report.id, report.update, report.answer);
      case "overrun":
        return reporter.overrun();
      case "steering":
        return reporter.steering();
      case "messagesRead":
        return reporter.messagesRead(report.callId, report.ids, report.live);
      case "quota":
        return reporter.quota(report.window);
      case "receipt":
        return reporter.receipt(arriving(report.receipt));
      case "adopted":
        return reporter.adopted(report.partId);
      case "receiptsFor":
        return (await reporter.receiptsFor(report.tree)).map(leaving);
    }
  }

  return {
    workerTake: ({ runId, stepId, attemptId, ...input }, caller) =>
      promised(async () => {
        const worker = callingWorker(ports, input, caller);
        const taken = books.take({ runId, stepId, host: worker.name, attemptId });
        if (!taken) return null;
        const { job, isOrphan } = taken;
        return { job: forWorker(job, worker), isOrphan, rules: sandboxRules(store.read, job.run.projectId) };
      }),

    workerReport: ({ attemptId, agent, report, ...input }, caller) =>
      promised(async () => {
        const held = heldBy(store.read, callingWorker(ports, input, caller), attemptId);
        if (!held) throw fenced(attemptId);
        return { value: await record({ ...held, agent }, report) };
      }),

    workerFinish: ({ attemptId, result, ...input }, caller) =>
      promised(async () => {
        const held = heldBy(store.read, callingWorker(ports, input, caller), attemptId);
        if (held) books.finish(held, await acceptCommit(ports, held, result));
        return null;
      }),

    workerLog: (input, caller) =>
      promised(async () => {
        const { run } = ownRun(ports, input, caller);
        const key = `${input.session} ${run.id}`;
        const upTo = logged.get(key) ?? 0;
        for (const { id, ...entry } of input.entries) if (id > upTo) transcripts.append(run.id, entry);
        logged.delete(key);
        logged.set(key, Math.max(upTo, input.entries.at(-1)?.id ?? 0));
        if (logged.size > MAX_REMEMBERED_LOGS) logged.delete(logged.keys().next().value ?? "");
        return null;
      }),

    workerRecordings: (input, caller) =>
      promised(async () => {
        const { run } = ownRun(ports, input, caller);
        for (const { path, offset, data } of input.pieces)
          await files.write(transcripts.folder(run.id, path), offset, data);
        return null;
      }),

    workerAttachment: ({ attachmentId, offset, ...input }, caller) =>
      promised(async () => {
        const { frozen } = ownRun(ports, input, caller);
        const isOwn = frozen.attachments.some(({ id }) => id === attachmentId);
        return isOwn ? files.read(attachmentFiles.pathOf(attachmentId), offset) : null;
      }),
  };
};
