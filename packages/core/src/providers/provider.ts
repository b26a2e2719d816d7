import type { z } from "zod";
import type { Billing, Usage } from "../pricing/call.ts";
import type { Variables } from "../settings/environment.ts";
import type { CallFailure } from "./failures.ts";

export type Detection =
  | { ready: true; version: string | null; billing: Billing }
  /** `message` names the cause and the remedy. */
  | { ready: false; message: string };

export interface DetectionContext<Options> {
  options: Options;
  /** What a call would get. */
  env: Variables;
  /** Runs a short command, for at most ten seconds. Exit code 127 means that it was not found. */
  run(
    command: string,
    args: readonly string[],
    env: Variables,
  ): Promise<{ exitCode: number | null; stdout: string; stderr: string }>;
}

export interface CallRequest<Options> {
  options: Options;
  role: string;
  /** How many calls this role has made in the run before this one. */
  turn: number;
  prompt: string;
  /** The worktree. */
  cwd: string;
  /** The allow-listed variables, with this provider's own. */
  env: Variables;
  /** With `read`, the provider should deny writes where it can. The host undoes any that happen. */
  access: "read" | "write";
  model: string | null;
  effort: string | null;
  /** A session to continue. Only given to a provider that can resume. */
  sessionId: string | null;
  /** JSON Schema of the reply. Only given to a provider with structured replies; others get it in the prompt. */
  replySchema: Record<string, unknown> | null;
  maxTurns: number;
  /** What is left of the run's budget. */
  maxCostUsd: number | null;
}

export type ProviderEvent =
  | { type: "session"; sessionId: string }
  | { type: "text" | "tool_use" | "tool_result" | "notice"; text: string }
  /** The call's total so far. The ledger keeps the last one if the call never returns. */
  | { type: "usage"; usage: Usage; model?: string };

export interface CallContext {
  /** Aborts on cancel and on time-out. */
  signal: AbortSignal;
  emit(event: ProviderEvent): void;
  /** Runs a program in the worktree. The host keeps its output, and ends it and its descendants on abort. */
  spawn(program: {
    command: string;
    args: readonly string[];
    env: Variables;
    stdin: string;
    onLine(line: string): void;
  }): Promise<{ exitCode: number | null; stderr: string }>;
}

export interface CallResult {
  text: string;
  /** The structured reply, if the provider has one apart from its text. */
  reply?: unknown;
  /** `resetsAt` is when a quota or a rate limit ends, in ISO 8601. */
  failure?: { kind: CallFailure; message: string; resetsAt?: string };
  /** Of this call alone. Leave out what the provider did not report. */
  usage?: Usage;
  costUsd?: number;
  model?: string;
}

/** A coding agent. Callers ask about its capabilities, never its id. */
export interface Provider<Options = unknown> {
  id: string;
  name: string;
  /** Suggestions: any other name is passed on as given. */
  models: readonly string[];
  defaultModel: string | null;
  efforts: readonly string[];
  capabilities: {
    resume: boolean;
    structuredReply: boolean;
    reportsCost: boolean;
    /**
     * All that a call spends is spent by the programs that it spawns. After a restart `call` is then made again, with an
     * empty prompt, and `spawn` replays and follows the first program instead of starting one. A null exit code means
     * that it was killed.
     */
    reattach?: boolean;
  };
  /** Its credentials and settings, which only its own calls get. A trailing `*` matches any ending. */
  variables: readonly string[];
  /** Paths in a checkout that configure it. Untracked ones are copied into worktrees and never committed. */
  localFiles: readonly string[];
  /** Validates `providers.<id>` in the settings. Every field must be optional. */
  options: z.ZodType<Options>;
  /** Must call no model. */
  detect(context: DetectionContext<Options>): Promise<Detection>;
  /** One turn. A failed turn is a result, not a rejection, so that its cost is counted. */
  call(request: CallRequest<Options>, context: CallContext): Promise<CallResult>;
}

export interface Providers {
  list(): Provider[];
  /** The plugins that could not be activated. */
  problems(): { id: string; message: string }[];
}
