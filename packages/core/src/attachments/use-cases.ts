import * as Effect from "effect/Effect";
import { isRefusal, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import type { Reader } from "../storage/store.ts";
import type { Attachment } from "./attachment.ts";
import { fromBase64, toBase64 } from "./base64.ts";
import { judgeFile } from "./file-type.ts";
import { findAttachment } from "./lookup.ts";
import type { attachmentOperations } from "./operations.ts";

function refuseInUse(reader: Reader, { id, projectId, name }: Attachment) {
  const [specId] = reader.specs.withAttachment(projectId, id);
  if (specId !== undefined)
    return refuse("attachment_in_use", `Spec ${specId} lists ${name}. Take it off there first.`);
  const chat = reader.missions.withAttachment(id);
  if (chat)
    return refuse("attachment_in_use", `The exploration ${chat.id} lists ${name}. Take it off there, or delete that.`);
  const run = reader.runs
    .unfinished()
    .find((one) => reader.runs.frozen(one.id).attachments.some((its) => its.id === id));
  return run && refuse("attachment_in_use", `${run.id} works with ${name}. Wait for it, or cancel it.`);
}

export const attachmentUseCases = ({
  store,
  clock,
  ids,
  attachmentFiles,
}: Pick<Ports, "store" | "clock" | "ids" | "attachmentFiles">): Handlers<typeof attachmentOperations> => ({
  addAttachment: Effect.fnUntraced(function* ({ projectId, name, content }) {
    yield* rule(() => findProject(store.read, projectId));
    const bytes = yield* rule(
      () => fromBase64(content) ?? refuse("invalid_attachment", "The content is not base64. Encode the file's bytes."),
    );
    const judged = yield* rule(() => judgeFile(name, bytes));
    const attachment = { id: ids.next("att"), projectId, ...judged, bytes: bytes.length, createdAt: clock.now() };
    yield* promised(() => attachmentFiles.save(attachment.id, bytes));
    return yield* transact(store, (tx) => {
      tx.attachments.put(attachment);
      tx.events.append(event("attachment.added", clock.now(), { projectId }, { attachmentId: attachment.id }));
      return attachment;
    });
  }),

  listAttachments: ({ projectId }) =>
    rule(() => findProject(store.read, projectId)).pipe(
      Effect.map(() => ({ attachments: store.read.attachments.of(projectId) })),
    ),

  getAttachment: Effect.fnUntraced(function* ({ projectId, attachmentId }) {
    const attachment = yield* rule(() => findAttachment(store.read, projectId, attachmentId));
    const bytes = yield* promised(() => attachmentFiles.read(attachment.id));
    return yield* rule(() =>
      bytes
        ? { ...attachment, content: toBase64(bytes) }
        : refuse("attachment_not_found", `${attachment.name} is gone from the data folder. Attach the file again.`),
    );
  }),

  removeAttachment: Effect.fnUntraced(function* ({ projectId, attachmentId }) {
    const deleted = yield* transact(store, (tx) => {
      const attachment = findAttachment(tx, projectId, attachmentId);
      if (isRefusal(attachment)) return attachment;
      tx.attachments.remove(attachmentId);
      tx.events.append(event("attachment.removed", clock.now(), { projectId }, { attachmentId }));
      return refuseInUse(tx, attachment) ?? attachment;
    });
    yield* promised(() => attachmentFiles.remove(deleted.id));
    return deleted;
  }, Effect.uninterruptible),
});
