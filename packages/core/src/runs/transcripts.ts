import { z } from "zod";

export const logEntrySchema = z
  .object({
    /** Grows with each entry. Reading after it gives the entries that follow. */
    id: z.int(),
    at: z.string(),
    stepId: z.string(),
    type: z.enum(["step", "command", "output", "text", "tool_use", "tool_result", "notice"]),
    text: z.string(),
  })
  .meta({ id: "LogEntry" });
export type LogEntry = z.infer<typeof logEntrySchema>;
export type NewLogEntry = Pick<LogEntry, "type" | "text">;

/** Each run's append-only log, and the place for its processes' own files. */
export interface Transcripts {
  /** Buffered. A later `read` sees it. */
  append(runId: string, entry: Omit<LogEntry, "id">): void;
  /** The next page, which is empty at the end. */
  read(runId: string, after: number): Promise<LogEntry[]>;
  /** The last entries that match, oldest first. It may give fewer than the limit, if they are long. */
  readBack(
    runId: string,
    query: { upTo?: number; search?: string; type?: LogEntry["type"]; limit: number },
    signal: AbortSignal,
  ): Promise<{ entries: LogEntry[]; earlier: number | null }>;
  /** Returns a function that unsubscribes. */
  onAppend(runId: string, listener: () => void): () => void;
  /** A path that belongs to the run. It need not exist yet. */
  folder(runId: string, name: string): string;
  /** A page of a file in such a folder, from a byte offset. Null if there is no such file. */
  readFile(path: string, offset: number): Promise<{ text: string; next: number | null } | null>;
  /** Overwrites these values in the input and output of the processes below such a folder, which must have ended. Never rejects. */
  scrub(folder: string, values: readonly string[]): Promise<void>;
  /** Deletes a log, and the files that belong with it. */
  remove(runId: string): Promise<void>;
  close(): void;
}
