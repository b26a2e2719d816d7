import type { Step } from "../loops/loop.ts";
import type { Call } from "../pricing/call.ts";
import type { Variables } from "../settings/environment.ts";
import type { Receipt } from "../verification/receipt.ts";
import type { Attempt } from "./attempt.ts";
import type { Frozen } from "./frozen.ts";
import type { Warning } from "./problem.ts";
import type { Run } from "./run.ts";
import type { NewLogEntry } from "./transcripts.ts";
import type { Answer, Turn } from "./turn.ts";

/** All that one attempt needs, as plain data: it could be sent to another machine. */
export interface Job {
  run: Run;
  frozen: Frozen;
  step: Step;
  attempt: Pick<Attempt, "id" | "fence" | "startedAt" | "guard">;
  /** The earlier attempts, calls and receipts of the run. */
  history: Attempt[];
  calls: Call[];
  receipts: Receipt[];
  /** This step's calls that it has yet to act on. */
  turns: Turn[];
  env: Variables;
  /** Secrets that a restart has lost. No call starts without them. */
  missingVariables: string[];
}

/** How an attempt speaks to the coordinator. Once the attempt is no longer the run's current one, reports reject. */
export interface Reporter {
  /** Never costs a transaction. */
  log(entry: NewLogEntry): void;
  progress(update: Partial<Pick<Attempt, "pid" | "sessionId" | "guard" | "snapshot">>): Promise<void>;
  worktreeCreated(path: string): Promise<void>;
  warn(warning: Warning): Promise<void>;
  /** Gives the call's id. The provider starts only after this has resolved. */
  callStarted(call: Pick<Call, "model"> & Pick<Turn, "input" | "request">): Promise<string>;
  /** The answer is stored together with its cost. */
  callUpdated(
    id: string,
    update: Partial<Pick<Call, "status" | "sessionId" | "model" | "usage" | "microUsd">>,
    answer?: Answer,
  ): Promise<void>;
  receipt(receipt: Pick<Receipt, "tree" | "variables" | "checks" | "stable">): Promise<void>;
}
