import * as Effect from "effect/Effect";
import { findAttachments } from "../attachments/lookup.ts";
import { type Ask, prepareErrand } from "../errands/errand.ts";
import { failureOf, INTERRUPTED } from "../errands/failure.ts";
import { inquire } from "../errands/inquire.ts";
import type { ErrandOptions } from "../errands/operation.ts";
import { isRefusal, refuse } from "../errors.ts";
import { rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { makeJobs } from "../system/jobs.ts";
import type { Assignment } from "./assignment.ts";
import { saveWriting } from "./record.ts";
import type { Writing } from "./writing.ts";

/** An agent can use many tools in a second, and each note is a transaction. */
const ACTIVITY_MS = 1000;

/** Two answers about one text would be paid for, and the second could not be used. */
function refuseBusy(reader: Reader, projectId: string, specId: number | null) {
  const other = reader.writings.running().find((one) => one.projectId === projectId && one.specId === specId);
  return other && specId !== null
    ? refuse(
        "operation_in_progress",
        `A model is already working on #${specId}. Wait for it, or run \`railyard spec drop ${other.id}\`.`,
      )
    : undefined;
}

/** Fails the writings that an earlier process left running. */
export function interruptWritings({ store, clock }: Pick<Ports, "store" | "clock">) {
  for (const writing of store.read.writings.running())
    store.write((tx) =>
      saveWriting(tx, { ...writing, status: "failed", failure: INTERRUPTED, endedAt: clock.now() }, clock.now()),
    );
}

/** Does writings in the background, and stores each thing that they come to. */
export function makeWriter(ports: Ports) {
  const { store, clock, ids, logger, background } = ports;
  const jobs = makeJobs(background);

  /** A writing that has ended, or was dropped, stays as it is. */
  function update(id: string, change: (writing: Writing, tx: Transaction) => Partial<Writing>) {
    store.write((tx) => {
      const writing = tx.writings.get(id);
      if (writing?.status !== "running") return;
      const changed = { ...writing, ...change(writing, tx) };
      saveWriting(tx, { ...changed, endedAt: changed.status === "running" ? null : clock.now() }, clock.now());
    });
  }

  function onlooker(id: string, signal: AbortSignal) {
    let notedAt = 0;
    return {
      signal,
      onEntered: (callId: string) => update(id, ({ callIds }) => ({ callIds: [...callIds, callId] })),
      onAnswer: (reply: string) => update(id, () => ({ reply })),
      say(activity: string) {
        const now = Date.parse(clock.now());
        if (now - notedAt < ACTIVITY_MS) return;
        notedAt = now;
        update(id, () => ({ activity }));
      },
    };
  }

  /** Refuses what can be known to fail, and otherwise answers as soon as the writing is on record. */
  const begin = Effect.fnUntraced(function* <Reply>(options: ErrandOptions, assignment: Assignment<Reply>) {
    const { projectId } = options;
    const { kind, specId, request, attachmentIds, role, prompt, schema } = assignment;
    const project = yield* rule(() => findProject(store.read, projectId));
    const attachments = yield* rule(() => findAttachments(store.read, projectId, attachmentIds));
    const { go } = yield* prepareErrand(ports, options, assignment.repositoryId);
    const id = ids.next("wrt");

    async function write(ask: Ask) {
      const reply = await inquire(ask, { role, prompt, attachments }, schema);
      update(id, (_writing, tx) => {
        const used = assignment.use(tx, project, reply, clock.now());
        if (isRefusal(used)) throw used;
        return { ...used, status: used.proposal ? "proposed" : "done", reply: null };
      });
    }

    const work = (signal: AbortSignal) =>
      go(onlooker(id, signal), write).catch((error: unknown) =>
        update(id, () => ({ status: "failed", failure: failureOf(logger, id, error, signal) })),
      );

    const subject = { id, projectId, kind, specId, request, attachmentIds };
    const nothingYet = { activity: null, proposal: null, failure: null, reply: null, callIds: [], endedAt: null };
    const enter = (tx: Transaction) =>
      refuseBusy(tx, projectId, specId) ??
      saveWriting(tx, { ...subject, ...nothingYet, status: "running", startedAt: clock.now() }, clock.now());
    const leave = Effect.sync(() => jobs.begin(id, work));
    return yield* transact(store, enter).pipe(Effect.tap(leave), Effect.uninterruptible);
  });

  return { begin, stop: (id: string) => void jobs.stop(id) };
}
