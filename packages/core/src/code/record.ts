import { z } from "zod";
import { changedFileSchema } from "../delivery/changes.ts";
import { costSchema } from "../pricing/cost.ts";

export const fileChangeSchema = changedFileSchema.omit({ mode: true, hunks: true });
export type FileChange = z.infer<typeof fileChangeSchema>;

/** What one run did to one file. The patch stays in git, which keeps the run's snapshots. */
export interface RecordedChange extends FileChange {
  runId: string;
  repositoryId: string;
}

/** Says that a run's changes have been recorded, as they stood after that attempt. */
interface Chronicle {
  runId: string;
  fence: number;
  /** Git no longer had its files. */
  lost: boolean;
}

export const explanationSchema = z.object({
  text: z.string(),
  callId: z.string(),
  provider: z.string(),
  model: z.string().nullable(),
  cost: costSchema,
  createdAt: z.string(),
});
type Explanation = z.infer<typeof explanationSchema>;

export interface StoryReader {
  /** The ended runs that have no current chronicle, newest first. */
  unrecorded(projectId: string): string[];
  lost(projectId: string): number;
  /** Those that led to the path, or away from it. */
  of(repositoryId: string, path: string): RecordedChange[];
  /** Each file's latest change, newest first. */
  latest(
    repositoryIds: readonly string[],
    query: { runId?: string; specId?: number; offset: number; limit: number },
  ): RecordedChange[];
  explanation(projectId: string, patchId: string): Explanation | undefined;
}

export interface StoryWriter {
  /** Replaces what the run had. */
  record(chronicle: Chronicle, changes: readonly RecordedChange[]): void;
  explain(projectId: string, patchId: string, explanation: Explanation): void;
}
