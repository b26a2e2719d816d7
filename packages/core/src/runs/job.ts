import type { Overrun } from "../budgets/run-limits.ts";
import type { Loop, Step } from "../loops/loop.ts";
import type { Call } from "../pricing/call.ts";
import type { Agent } from "../providers/cast.ts";
import type { QuotaWindow, Spend } from "../providers/provider.ts";
import type { Enclosure } from "../sandbox/enclosure.ts";
import type { Variables } from "../settings/environment.ts";
import type { Steering } from "../steering/message.ts";
import type { NewReceipt, Receipt } from "../verification/receipt.ts";
import type { Attempt } from "./attempt.ts";
import type { Frozen } from "./frozen.ts";
import type { Ending, Problem, Warning } from "./problem.ts";
import type { Run } from "./run.ts";
import type { NewLogEntry } from "./transcripts.ts";
import type { Answer, Turn } from "./turn.ts";

/** One of the runs into which a run has split. */
export interface Part {
  run: Run;
  loop: Loop;
  agent: Agent;
  attempts: Attempt[];
  calls: Call[];
  receipts: Receipt[];
}

/** All that one attempt needs, as plain data: it could be sent to another machine. */
export interface Job {
  run: Run;
  frozen: Frozen;
  step: Step;
  /** Who takes its calls, if it makes any. */
  agent: Agent;
  attempt: Pick<Attempt, "id" | "fence" | "startedAt" | "guard">;
  /** The earlier attempts, calls and receipts of the run. */
  history: Attempt[];
  calls: Call[];
  receipts: Receipt[];
  /** Those of its latest split. */
  parts: Part[];
  /** Those of all the parts that it has had. */
  partCalls: Call[];
  /** This step's calls that it has yet to act on. */
  turns: Turn[];
  env: Variables;
  /** Null without a sandbox. */
  enclosure: Enclosure | null;
  /** Secrets that a restart has lost. No call starts without them. */
  missingVariables: string[];
}

/** What the coordinator needs of a job in order to record its reports. */
export type Reported = Pick<Job, "run" | "frozen" | "step" | "agent" | "attempt">;

/** A call that may start, with what is left of the tightest limits. */
export type Admitted = Pick<Turn, "callId" | "request"> & { leftMicroUsd: number | null; leftMs: number | null };
export type Admission = Admitted | { problem: Problem; ending: Ending };

/** How an attempt speaks to the coordinator. Once the attempt is no longer the run's current one, reports reject. */
export interface Reporter {
  /** Never costs a transaction. */
  log(entry: NewLogEntry): void;
  progress(update: Partial<Pick<Attempt, "pid" | "sessionId" | "guard" | "snapshot">>): Promise<void>;
  worktreeCreated(path: string): Promise<void>;
  warn(warning: Warning): Promise<void>;
  /** Makes these the run's only warnings with any of the codes. */
  rewarn(codes: readonly string[], warnings: readonly Warning[]): Promise<void>;
  /** Enters a call in the ledger, or says how the attempt ends instead. The provider starts only after this has resolved. */
  callStarted(
    call: Pick<Turn, "input"> & { request: Omit<Turn["request"], "turn" | "sessionUsage"> },
  ): Promise<Admission>;
  /** The spend is priced, and an answer is stored together with it. */
  callUpdated(
    id: string,
    update: Partial<Pick<Call, "status" | "billing" | "sessionId" | "activeMs">> & { spend?: Spend },
    answer?: Answer,
  ): Promise<void>;
  /** The limit or budget that the run's calls have reached, if any. */
  overrun(): Promise<Overrun | undefined>;
  steering(): Promise<Steering>;
  /** The same at once, and whenever a person has added to it, until the signal aborts. */
  watchSteering(signal: AbortSignal): AsyncIterable<Steering>;
  /** Safe to repeat: a message keeps its first reader. */
  messagesRead(callId: string, ids: readonly string[], live: boolean): Promise<void>;
  quota(window: QuotaWindow): Promise<void>;
  receipt(receipt: NewReceipt): Promise<void>;
  /** Makes the receipts and the warnings of one of the run's parts its own. Safe to repeat. */
  adopted(partId: string): Promise<void>;
  /** All receipts for a tree, oldest first, from runs in this repository that had the same set-up. */
  receiptsFor(tree: string): Promise<Receipt[]>;
}
