import {
  type ExportedSpec,
  type ImportFile,
  jsonFile,
  type Reading,
  type Skipped,
  type SpecRecord,
} from "railyard/plugin";
import { z } from "zod";

const VERSION = 1;
const text = z.string();

const backlogSchema = z.object({ railyardSpecs: z.literal(VERSION), specs: z.array(z.unknown()) });

const specSchema = z
  .object({
    description: text,
    criteria: z.array(z.object({ id: text.optional(), text })),
    status: text,
    priority: text,
    labels: z.array(text),
    needs: z.array(z.int()),
    parent: z.int().nullable(),
    order: z.int().nullable(),
    repositories: z.array(text),
    needsReview: z.boolean(),
    createdAt: text,
    updatedAt: text,
    addenda: z.array(z.unknown()),
    attachments: z.array(z.object({ name: text, content: text })),
    fields: z.record(text, z.unknown()),
  })
  .partial()
  .extend({ id: z.int(), title: text })
  .strict();

function readBacklog(file: ImportFile) {
  const backlog = backlogSchema.safeParse(jsonFile(file));
  if (!backlog.success)
    throw new Error(
      `${file.path} is not version ${VERSION} of Railyard's export. Update Railyard, or export it again.`,
    );
  const skipped: Skipped[] = [];
  const specs = backlog.data.specs.flatMap((given, index) => {
    const where = `entry ${index + 1}`;
    const { data, error } = specSchema.safeParse(given);
    for (const { path, message } of error?.issues.slice(0, 1) ?? [])
      skipped.push({ where, reason: `${path.join(".") || "It"}: ${message}.` });
    return data ? { ...data, where } : [];
  });
  // Every project has a spec 1, but no two were made at the same moment.
  const keys = new Map(specs.map(({ id, createdAt }) => [id, createdAt ? `${id} of ${createdAt}` : `${id}`]));
  const keyOf = (id: number) => keys.get(id) ?? `${id}`;
  const scope = specs.every(({ createdAt }) => createdAt) ? undefined : file.path;
  const records = specs.map(({ needs, parent, order, ...spec }): SpecRecord => ({
    ...spec,
    key: keyOf(spec.id),
    scope,
    needs: needs?.map(keyOf),
    parent: parent ? keyOf(parent) : undefined,
    order: order ?? undefined,
  }));
  return { records, skipped };
}

export function readBacklogs(files: readonly ImportFile[]): Reading {
  const all = files.map(readBacklog);
  return { records: all.flatMap(({ records }) => records), skipped: all.flatMap(({ skipped }) => skipped) };
}

export const writeBacklog = (specs: readonly ExportedSpec[]) => ({
  name: "specs.json",
  text: `${JSON.stringify({ railyardSpecs: VERSION, specs }, null, 2)}\n`,
});
