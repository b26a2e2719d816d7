import type { AttachmentFiles } from "../attachments/attachment.ts";
import { toBase64 } from "../attachments/base64.ts";
import { isRefusal, messageOf } from "../errors.ts";
import { primaryOf, type Project } from "../projects/project.ts";
import type { Reader } from "../storage/store.ts";
import { count } from "../text/clip.ts";
import type { ExportedSpec, Importer } from "./importer.ts";
import { isPlainPath, MAX_IMPORT_BYTES, MAX_IMPORT_SPECS } from "./limits.ts";
import { findImporter, importerContext, invalidImport } from "./source.ts";

const MAX_ATTACHED_BYTES = 100 * 1024 * 1024;

function backlogOf(reader: Reader, project: Project) {
  const specs = reader.specs.page(project.id, { limit: Number.MAX_SAFE_INTEGER });
  const fields = new Map(reader.origins.of(project.id).map((origin) => [origin.specId, origin.fields]));
  const places = new Map(specs.flatMap(({ childIds }) => childIds.map((id, index) => [id, index + 1])));
  return specs.map((spec) => {
    const { id, title, description, criteria, status, priority, labels, needsReview, createdAt, updatedAt } = spec;
    const repositories = project.repositories.filter((one) => spec.repositoryIds.includes(one.id));
    const exported: ExportedSpec = {
      id,
      title,
      description,
      criteria,
      status,
      priority,
      labels,
      needs: spec.prerequisites,
      parent: spec.parentId,
      order: places.get(id) ?? null,
      repositories: repositories.every((one) => one === primaryOf(project)) ? [] : repositories.map(({ name }) => name),
      needsReview,
      createdAt,
      updatedAt,
      addenda: reader.addenda
        .of(project.id, id)
        .map((one) => ({ kind: one.kind, title: one.title, body: one.body, status: one.status })),
      attachments: [],
      fields: fields.get(id) ?? {},
    };
    return { exported, attached: spec.attachmentIds.flatMap((one) => reader.attachments.get(one) ?? []) };
  });
}

/** Rejects with a refusal if the format cannot write. */
export async function exportBacklog(
  { reader, contents, importers }: { reader: Reader; contents: AttachmentFiles; importers: Importer[] },
  project: Project,
  format: string,
) {
  const importer = findImporter(
    importers.filter((one) => one.exporter),
    format,
  );
  if (isRefusal(importer)) throw importer;
  const backlog = backlogOf(reader, project);
  const attachments = backlog.flatMap(({ attached }) => attached);
  const notes: string[] = [];
  if (!importer.exporter?.holdsAttachments) {
    if (attachments.length > 0)
      notes.push(`${importer.name} leaves out ${count(attachments.length, "attachment")}. The format json holds them.`);
  } else if (attachments.reduce((sum, { bytes }) => sum + bytes, 0) > MAX_ATTACHED_BYTES)
    notes.push("The attachments are left out, because they exceed 100 MiB. They are in the data folder.");
  else
    for (const { exported, attached } of backlog)
      for (const { id, name } of attached) {
        const bytes = await contents.read(id);
        if (bytes) exported.attachments.push({ name, content: toBase64(bytes) });
        else notes.push(`${name}, of #${exported.id}, is gone from the data folder.`);
      }

  const failed = (cause: string) =>
    invalidImport(`The format "${importer.id}" has a fault: ${cause}. Tell its author.`);
  const specs = backlog.map(({ exported }) => exported);
  const files =
    (await importer.exporter?.write(specs, importerContext).catch((error: unknown) => {
      throw failed(messageOf(error));
    })) ?? [];
  if (files.some(({ name }) => !isPlainPath(name) || name.includes("/")))
    throw failed("a file's name has a folder in it");
  const bytes = files.reduce((sum, { text }) => sum + new TextEncoder().encode(text).length, 0);
  if (bytes > MAX_IMPORT_BYTES || specs.length > MAX_IMPORT_SPECS)
    notes.push("This is more than the 20 MiB or 10,000 specs that one import takes. To move it all, use a backup.");
  return { specs: specs.length, files, notes };
}
