import { changes } from "../../events/changes.ts";
import type { Job, Reporter } from "../../runs/job.ts";
import { logTo } from "../../runs/reporter.ts";
import type { Report } from "../protocol.ts";
import { receiptPaths } from "../travel.ts";
import { isFenced, type Link } from "./link.ts";
import type { WorkerPorts } from "./ports.ts";

type Answer<Name extends Report["name"]> = Awaited<ReturnType<Reporter[Name]>>;

interface Hooks {
  /** A snapshot is named to the coordinator only once that has it. */
  beforeSnapshot(): Promise<void>;
  onReceipt(tree: string): void;
  onFenced(): void;
  /** Calls back when a person may have said something. Returns a function that unsubscribes. */
  onNews: (listener: () => void) => () => void;
}

/** Sends an attempt's reports one after another, each until the coordinator has it. */
export function remoteReporter(ports: WorkerPorts, link: Link, job: Job, hooks: Hooks) {
  const { ids } = ports;
  const { leaving, arriving } = receiptPaths(ports.transcripts);
  let last: Promise<unknown> = Promise.resolve();

  function send<One extends Report>(report: One) {
    const sent = last.then(() => link.workerReport({ attemptId: job.attempt.id, agent: job.agent, report }));
    last = sent.catch((error: unknown) => isFenced(error) && hooks.onFenced());
    return sent.then(({ value }) => value as Answer<One["name"]>);
  }

  const reporter: Reporter = {
    log: logTo(ports, job),
    async progress(update) {
      if (update.snapshot && !job.history.some(({ snapshot }) => snapshot?.ref === update.snapshot?.ref))
        await hooks.beforeSnapshot();
      await send({ name: "progress", update });
    },
    worktreeCreated: (path) => send({ name: "worktreeCreated", path }),
    warn: (warning) => send({ name: "warn", warning }),
    rewarn: (codes, warnings) => send({ name: "rewarn", codes, warnings }),
    callStarted: (call) => send({ name: "callStarted", id: ids.next("call"), ...call }),
    callUpdated: (id, update, answer) => send({ name: "callUpdated", id, update, answer }),
    overrun: () => send({ name: "overrun" }),
    steering: () => send({ name: "steering" }),
    async *watchSteering(signal) {
      for await (const _ of changes(hooks.onNews, signal)) yield await send({ name: "steering" });
    },
    messagesRead: (callId, read, live) => send({ name: "messagesRead", callId, ids: read, live }),
    quota: (window) => send({ name: "quota", window }),
    receipt(receipt) {
      hooks.onReceipt(receipt.tree);
      return send({ name: "receipt", id: ids.next("rcpt"), receipt: leaving(receipt) });
    },
    adopted: (partId) => send({ name: "adopted", partId }),
    receiptsFor: async (tree) => (await send({ name: "receiptsFor", tree })).map(arriving),
  };
  return { reporter, settled: () => last };
}
