import * as Effect from "effect/Effect";
import type { Attachment } from "../attachments/attachment.ts";
import { event } from "../events/event.ts";
import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { findSpec } from "../specs/backlog.ts";
import type { Reader } from "../storage/store.ts";
import { enclosuresOf } from "./belongings.ts";
import type { Entry } from "./entry.ts";
import { exportBacklog } from "./export.ts";
import type { importOperations } from "./operations.ts";
import { planImport, sift } from "./plan.ts";
import { bytesOf, readSource } from "./source.ts";

export const importUseCases = ({
  store,
  clock,
  ids,
  importers,
  attachmentFiles,
}: Pick<Ports, "store" | "clock" | "ids" | "importers" | "attachmentFiles">): Handlers<typeof importOperations> => ({
  listImporters: () =>
    rule(() => ({
      importers: importers
        .list()
        .map(({ id, name, extensions, exporter }) => ({ id, name, extensions, exports: exporter?.makes ?? null })),
    })),

  importSpecs: Effect.fnUntraced(function* ({ projectId, files, attachments = [], format, meanings, dryRun }) {
    const project = yield* rule(() => findProject(store.read, projectId));
    const read = yield* promised(() => readSource(importers.list(), files, format));
    const source = yield* rule(() => sift(read));
    const sent = yield* promised(async () => bytesOf(attachments));
    const now = clock.now();

    function plan(reader: Reader) {
      const { arrivals, remark, report } = planImport(reader, project, source, now, meanings);
      const whole = arrivals.map((arrival) => ({ ...arrival, ...enclosuresOf(arrival.entry, sent, remark) }));
      return {
        arrivals: whole,
        report: { ...report(), dryRun, missingFiles: whole.flatMap(({ missing }) => missing) },
      };
    }
    if (dryRun) return plan(store.read).report;

    // The contents are on the disk before the transaction. Whatever it did not take is removed afterwards.
    const saved = new Map<Entry, Attachment[]>();
    const save = promised(async () => {
      if (!source.entries.some(({ record }) => record.attachments?.length)) return;
      for (const { entry, enclosures } of plan(store.read).arrivals)
        for (const { content, ...file } of enclosures) {
          const attachment = { ...file, id: ids.next("att"), projectId, bytes: content.length, createdAt: now };
          saved.set(entry, [...(saved.get(entry) ?? []), attachment]);
          await attachmentFiles.save(attachment.id, content);
        }
    });
    const tidy = Effect.promise(async () => {
      for (const { id } of [...saved.values()].flat())
        if (!store.read.attachments.get(id)) await attachmentFiles.remove(id);
    });
    const write = transact(store, (tx) => {
      const { arrivals, report } = plan(tx);
      for (const { entry, spec, addenda, origin } of arrivals) {
        const own = saved.get(entry) ?? [];
        for (const attachment of own) tx.attachments.put(attachment);
        tx.specs.put({ ...spec, attachmentIds: own.map(({ id }) => id) });
        for (const addendum of addenda) tx.addenda.put(addendum);
        tx.origins.put(origin);
      }
      const specIds = arrivals.map(({ spec }) => spec.id);
      if (specIds.length > 0) tx.events.append(event("spec.imported", now, { projectId }, { specIds }));
      if (saved.size > 0) tx.events.append(event("attachment.added", now, { projectId }));
      return report;
    });
    return yield* save.pipe(Effect.andThen(write), Effect.ensuring(tidy));
  }),

  exportSpecs: Effect.fnUntraced(function* ({ projectId, format }) {
    const project = yield* rule(() => findProject(store.read, projectId));
    const from = { reader: store.read, contents: attachmentFiles, importers: importers.list() };
    return yield* promised(() => exportBacklog(from, project, format));
  }),

  getSpecOrigin: ({ projectId, specId }) =>
    rule(() => findSpec(store.read, projectId, specId)).pipe(
      Effect.map(() => ({ origin: store.read.origins.get(projectId, specId) ?? null })),
    ),
});
