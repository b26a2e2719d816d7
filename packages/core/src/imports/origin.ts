import { z } from "zod";

/** Where an imported spec came from. It never changes. */
export const originSchema = z
  .object({
    projectId: z.string(),
    specId: z.int(),
    format: z.string(),
    key: z.string(),
    scope: z.string().nullable(),
    /** The title, and a digest of the text and status, as they were in the source. */
    title: z.string(),
    digest: z.string(),
    /** The file or folder that was imported. */
    source: z.string(),
    importedAt: z.string(),
    /** What the source held that a spec has no place for. */
    fields: z.record(z.string(), z.unknown()),
  })
  .meta({ id: "SpecOrigin" });
export type Origin = z.infer<typeof originSchema>;

/** Whether a row of a tracker's export is that issue. Another tracker may have the same key, so its id or title must agree. */
export const standsFor = (
  row: Pick<Origin, "key" | "title"> & Partial<Pick<Origin, "scope" | "fields">>,
  issue: { id: string; key: string; title: string },
) =>
  !row.scope &&
  row.key === issue.key &&
  (row.title === issue.title || Object.values(row.fields ?? {}).includes(issue.id));
