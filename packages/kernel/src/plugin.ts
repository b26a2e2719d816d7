// The contract that plugins are written against: `railyard/plugin`.
import type { Forge, Importer, Observer, PluginStep, Provider, SchedulerKind, Tracker } from "@railyard/core/api";
import type { z } from "zod";

export type {
  Billing,
  CallContext,
  CallFailure,
  CallRequest,
  CallResult,
  ConnectionContext,
  Detection,
  DetectionContext,
  ExportedSpec,
  Forge,
  ForgeAddress,
  ForgeContext,
  ForgeError,
  ForgeRepository,
  InteractiveProgram,
  InteractiveRequest,
  Importer,
  ImporterContext,
  ImportFile,
  Invitation,
  Issue,
  IssueAddress,
  IssueEdit,
  IssuePage,
  IssueStatus,
  McpServers,
  NewIssue,
  Observer,
  OutgoingMessage,
  PluginStep,
  PluginStepContext,
  PluginStepResult,
  Portion,
  Price,
  Provider,
  ProviderEvent,
  PullRequest,
  PullRequestCheck,
  PullRequests,
  QuotaWindow,
  RailyardEvent,
  Reading,
  RunDriver,
  Scheduler,
  SchedulerKind,
  ServiceError,
  Skipped,
  SpecRecord,
  Spend,
  SteeringMessage,
  StepRef,
  Tracker,
  Transition,
  Usage,
  Variables,
} from "@railyard/core/api";

export { addUsage, csv, jsonFile, keyword, stepQueue, unguardCell } from "@railyard/core/api";

export {
  callService,
  type ServiceAnswer,
  serviceFailure,
  type ServiceFailure,
  type ServiceRequest,
  serviceUrl,
  shaped,
} from "./service-call.ts";

export { defineRestForge, type ForgeApi, onStatus, type RestForge } from "./rest-forge.ts";

export const API_VERSION = 1;

export interface PluginContext<Config> {
  config: Config;
  logger: { error(message: string, cause?: unknown): void };
}

export interface Contributions {
  providers?: Provider[];
  forges?: Forge[];
  importers?: Importer[];
  steps?: PluginStep[];
  observers?: Observer[];
  trackers?: Tracker[];
  /** The last that is registered takes the embedded one's place, from the server's next start. */
  schedulers?: SchedulerKind[];
}

export interface Plugin<Config = unknown> {
  id: string;
  apiVersion: typeof API_VERSION;
  config?: z.ZodType<Config>;
  /** Returns contributions rather than registering them, so that a plugin is activated whole or not at all. */
  setup(context: PluginContext<Config>): Contributions | Promise<Contributions>;
}

export const definePlugin = <Config>(plugin: Plugin<Config>): Plugin<Config> => plugin;

/** Infers the type of the options from their schema. */
export const defineProvider = <Options>(provider: Provider<Options>): Provider<Options> => provider;

/** Infers the type of the configuration from its schema. */
export const defineStep = <Config>(step: PluginStep<Config>): PluginStep<Config> => step;

/** Infers the type of the settings from their schema. */
export const defineObserver = <Config>(observer: Observer<Config>): Observer<Config> => observer;

/** Infers the type of the settings from their schema. */
export const defineTracker = <Config>(tracker: Tracker<Config>): Tracker<Config> => tracker;

/** A line of a program's output as a JSON object. Undefined for anything else, since programs print stray text too. */
export function jsonLine(line: string): Record<string, unknown> | undefined {
  try {
    return line.trimStart().startsWith("{") ? (JSON.parse(line) as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
