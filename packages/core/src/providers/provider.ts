import type { z } from "zod";
import type { Billing, Usage } from "../pricing/call.ts";
import type { Price } from "../pricing/price.ts";
import type { Variables } from "../settings/environment.ts";
import type { Feed } from "../system/processes.ts";
import type { CallFailure } from "./failures.ts";
import type { McpServers } from "./mcp.ts";

export type Detection =
  /** `models` are those that it finds on offer, where it can ask. */
  | { ready: true; version: string | null; billing: Billing; models?: readonly string[] }
  /** `message` names the cause and the remedy. */
  | { ready: false; message: string };

export interface DetectionContext<Options> {
  options: Options;
  /** What a call would get. */
  env: Variables;
  signal: AbortSignal;
  /** Runs a short command, for at most thirty seconds. Exit code 127 means that it was not found. */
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
  /** For this call's own files, such as a policy. It is outside the worktree, and does not exist until it is made. */
  folder: string;
  /** The same, for files that this provider's later calls in the run need. */
  runFolder: string;
  /** The allow-listed variables, with this provider's own. */
  env: Variables;
  /** With `read`, the provider should deny writes where it can. The host undoes any that happen. */
  access: "read" | "write";
  /**
   * Its programs run in the host's sandbox, where one of their own may not start. They can then read `folder`, and write
   * to `runFolder`, so what the provider finds there is not to be trusted.
   */
  sandboxed: boolean;
  model: string | null;
  effort: string | null;
  /** A session to continue. Only given to a provider that can resume. */
  sessionId: string | null;
  /** What the ledger has for that session's earlier calls, for a program whose counters are cumulative. */
  sessionUsage: Usage | null;
  /** For this call alone: a writer gets them beside the user's own, a reader only these. Empty for a provider without `mcp`. */
  mcpServers: McpServers;
  /** JSON Schema of the reply. Only given to a provider with structured replies; others get it in the prompt. */
  replySchema: Record<string, unknown> | null;
  maxTurns: number;
  /** What is left of the tightest budget, for a program that takes a cap. */
  maxCostUsd: number | null;
}

/** A share of a call's usage that has one price. */
export interface Portion {
  model?: string;
  usage: Usage;
  /** It is a single request, so a long-context rate can be told to apply. */
  oneRequest?: boolean;
}

/** What a call alone has spent: never a session's total. Leave out what the provider did not report. */
export interface Spend {
  usage?: Usage;
  /** The same usage, split up, where several models answered or single requests are known. */
  portions?: Portion[];
  /** The model that answered, or that did most of it. */
  model?: string;
  costUsd?: number;
  /** It knows that some of the call is missing from these figures. */
  incomplete?: boolean;
}

/** How much of an allowance is used, as far as the provider says. */
export interface QuotaWindow {
  /** Such as "five_hour". */
  name: string;
  status: "ok" | "warning" | "exhausted";
  /** From 0 to 1. */
  used?: number;
  resetsAt?: string;
}

export type ProviderEvent =
  | { type: "session"; sessionId: string }
  | { type: "text" | "tool_use" | "tool_result" | "notice"; text: string }
  /** The call's total so far. The ledger keeps the last one if the call never returns, and budgets are tested against it. */
  | ({ type: "usage"; usage: Usage } & Spend)
  /** Who pays, if that turns out to differ from what `detect` said. */
  | { type: "billing"; billing: Billing }
  | { type: "quota"; window: QuotaWindow }
  /** The model has been given a message from `onMessage`. */
  | { type: "read"; messageId: string };

/** What a person says while a call runs, worded for the model. */
export interface SteeringMessage {
  id: string;
  text: string;
}

export interface CallContext {
  /** Aborts on cancel and on time-out. */
  signal: AbortSignal;
  emit(event: ProviderEvent): void;
  /**
   * For a provider with `steering`. Calls back with each message that the prompt does not hold: at once for those that
   * have come already. One that is never acknowledged with a `read` event gets a further call.
   */
  onMessage?(listener: (message: SteeringMessage) => void): void;
  /** Runs a program in the worktree. The host keeps its output, and ends it and its descendants on abort. */
  spawn(program: {
    command: string;
    args: readonly string[];
    env: Variables;
    /** An iterable is written as it yields, for a conversation. Such a program does not outlive the server. */
    stdin: string | AsyncIterable<string>;
    /** Keeps the input open after a `stdin` that is text. Such a program does outlive the server. */
    feed?: Feed;
    /** Ends this program and its descendants. `spawn` then resolves, with a null exit code. */
    signal?: AbortSignal;
    onLine(line: string): void;
  }): Promise<{ exitCode: number | null; stderr: string }>;
}

export interface CallResult extends Spend {
  text: string;
  /** The structured reply, if the provider has one apart from its text. */
  reply?: unknown;
  /** `resetsAt` is when a quota or a rate limit ends, in ISO 8601. */
  failure?: { kind: CallFailure; message: string; resetsAt?: string };
}

/** For a person who takes a run over. Without a session, the program begins one. */
export type InteractiveRequest<Options> = Pick<
  CallRequest<Options>,
  "options" | "cwd" | "folder" | "runFolder" | "env" | "sandboxed" | "model" | "sessionId"
>;

export interface InteractiveProgram {
  command: string;
  args: readonly string[];
  env: Variables;
  /** Called once it has ended. */
  cleanUp?: () => void;
}

/** Paths that are absolute or begin with `~/`. */
export interface ProviderState {
  /** Its login and sessions, which in the sandbox only its own programs see. One that is missing is made, as a folder. */
  paths: string[];
  /** What in there names commands or gives instructions, which its later sessions would follow. It stays read-only. */
  settings?: string[];
}

/** A coding agent. Callers ask about its capabilities, never its id. */
export interface Provider<Options = unknown> {
  id: string;
  name: string;
  /** Suggestions: any other name is passed on as given. */
  models: readonly string[];
  defaultModel: string | null;
  /** Short names that are pinned to a model at the launch. */
  aliases?: Readonly<Record<string, string>>;
  efforts: readonly string[];
  /** For estimating what it does not report. An exact id wins, then the first pattern that matches. */
  prices?: readonly Price[];
  capabilities: {
    resume: boolean;
    structuredReply: boolean;
    reportsCost: boolean;
    reportsUsage?: boolean;
    /** It stops by itself at `maxCostUsd`. */
    costCap?: boolean;
    /** It keeps a reader from writing. */
    readOnly?: boolean;
    mcp?: boolean;
    /** It passes messages on in mid-turn, through `onMessage`. */
    steering?: boolean;
    /**
     * All that a call spends is spent by the programs that it spawns. After a restart `call` is then made again, with an
     * empty prompt, and `spawn` replays and follows the first program instead of starting one. A null exit code means
     * that it was killed.
     */
    reattach?: boolean;
  };
  /** Its credentials and settings, which only its own calls get. A trailing `*` matches any ending. */
  variables: readonly string[];
  /** More of them, which its options name. */
  variablesFor?(options: Options): readonly string[];
  /** Paths in a checkout that configure it. Untracked ones are copied into worktrees and never committed. */
  localFiles: readonly string[];
  /** What it keeps outside the worktree. */
  state?(env: Variables, options: Options): ProviderState;
  /** Validates `providers.<id>` in the settings. Every field must be optional. */
  options: z.ZodType<Options>;
  /** Must call no model. */
  detect(context: DetectionContext<Options>): Promise<Detection>;
  /** One turn. A failed turn is a result, not a rejection, so that its cost is counted. */
  call(request: CallRequest<Options>, context: CallContext): Promise<CallResult>;
  /** Its own program for a terminal, on the given session. Without this, taking a run over opens a shell. */
  interactive?(request: InteractiveRequest<Options>): InteractiveProgram;
}

export interface Providers {
  list(): Provider[];
}
