import { z } from "zod";
import type { Criterion } from "../specs/spec.ts";

const text = z.string();
/** A number too large to hold, as a file may have one, counts as none. */
const finite = z.number().optional().catch(undefined);

/** A spec as a format holds it. Railyard applies its own limits, and reports what does not fit. */
const specRecordSchema = z.object({
  /** Where a person finds it: `row 7`, or a file's name. */
  where: text,
  /** The same at every later reading of this source. It is how a second import knows the record. */
  key: text.min(1),
  /** For keys that other sources have too, such as a sheet's 1, 2, 3: the name of this source. */
  scope: text.optional(),
  /** The number that it keeps, if that is free. */
  id: finite,
  title: text,
  /** Markdown. */
  description: text.optional(),
  /** Without them, they are taken out of the description. */
  criteria: z.array(z.object({ id: text.optional(), text })).optional(),
  /** In the source's own word, as is the priority. */
  status: text.optional(),
  /** What the status means, where the source tells. It counts if the word is not a known one. */
  statusKind: z.enum(["todo", "in_progress", "done", "cancelled"]).optional(),
  priority: text.optional(),
  labels: z.array(text).optional(),
  /** Other records by key, or the project's own specs by number. */
  needs: z.array(z.union([text, z.int()])).optional(),
  /** The key of the record that it is a part of. */
  parent: text.optional(),
  /** Its place among the parts. */
  order: finite,
  /** By name. Without any, the primary one. */
  repositories: z.array(text).optional(),
  needsReview: z.boolean().optional(),
  /** ISO 8601, as is `updatedAt`. */
  createdAt: text.optional(),
  updatedAt: text.optional(),
  /** Each has a `kind`, `title`, `body` and `status`. */
  addenda: z.array(z.unknown()).optional(),
  /** Each with its content in base64, or with its path below a folder called `attachments`. */
  attachments: z.array(z.object({ name: text, content: text.optional(), path: text.optional() })).optional(),
  /** Whatever else the source holds, as JSON. It is kept, shown and exported. */
  fields: z.record(text, z.unknown()).optional(),
});
export type SpecRecord = z.infer<typeof specRecordSchema>;

export const skippedSchema = z.object({ where: text, reason: text });
export type Skipped = z.infer<typeof skippedSchema>;

export const readingSchema = z.object({
  records: z.array(specRecordSchema),
  skipped: z.array(skippedSchema).optional(),
  /** What a person should know about how the files were understood. */
  notes: z.array(text).optional(),
});
export type Reading = z.infer<typeof readingSchema>;

export interface ImportFile {
  /** With forward slashes. It begins with the name of the file or folder that the user chose. */
  path: string;
  /** Decoded, without a byte-order mark, and with LF for line ends. Throws if the file is not text. */
  text(): string;
  bytes: Uint8Array;
}

interface MarkdownSpec {
  /** Empty if the text is. */
  title: string;
  description: string;
  criteria: { id?: string; text: string }[];
  /** The front matter, in which every scalar is a string. */
  fields: Record<string, unknown>;
  /** All that follows the front matter. */
  body: string;
}

export interface ImporterContext {
  /** Reads a spec file as `railyard run` does. Throws what is wrong with it. */
  readMarkdown(text: string): MarkdownSpec;
}

export interface ExportedSpec {
  id: number;
  title: string;
  description: string;
  criteria: Criterion[];
  status: string;
  priority: string;
  labels: string[];
  needs: number[];
  parent: number | null;
  order: number | null;
  /** Empty where it changes only the primary one. */
  repositories: string[];
  needsReview: boolean;
  createdAt: string;
  updatedAt: string;
  addenda: { kind: string; title: string; body: string; status: string }[];
  /** Empty unless the format holds attachments. The content is base64. */
  attachments: { name: string; content: string }[];
  fields: Record<string, unknown>;
}

/** A format of backlogs. It does no I/O: the files come from the user's machine, which may not be the server's. */
export interface Importer {
  id: string;
  name: string;
  /** In lower case, without the dot. Of a folder, only such files are sent. */
  extensions: string[];
  /** Those of the files that are in its format. */
  recognise(files: ImportFile[]): ImportFile[];
  /** Rejects, in words that name the cause and the remedy, if the files cannot be understood without a guess. */
  read(files: ImportFile[], context: ImporterContext): Promise<Reading>;
  exporter?: {
    makes: "file" | "folder";
    holdsAttachments?: boolean;
    /** What `read` makes the same specs of. A name has no folder in it. */
    write(specs: ExportedSpec[], context: ImporterContext): Promise<{ name: string; text: string }[]>;
  };
}

export interface Importers {
  /** In the order in which they are asked. */
  list(): Importer[];
}
