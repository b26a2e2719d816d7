import type { z } from "zod";
import type { RailyardError } from "../errors.ts";
import type { Project } from "../projects/project.ts";
import type { Transaction } from "../storage/store.ts";
import type { Proposal, Writing } from "./writing.ts";

/** What one kind of writing asks a model for, and does with the reply. */
export interface Assignment<Reply> extends Pick<Writing, "kind" | "specId" | "request" | "attachmentIds"> {
  /** Its name in the ledger. */
  role: string;
  /** The one whose code it reads. Without it, the project's first. */
  repositoryId?: string | undefined;
  prompt: string;
  schema: z.ZodType<Reply>;
  /** Runs in the transaction that ends the writing. A refusal undoes what it wrote. */
  use(
    tx: Transaction,
    project: Project,
    reply: Reply,
    now: string,
  ): { specId: number; proposal?: Proposal } | RailyardError;
}
