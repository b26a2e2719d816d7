// The contract that plugins are written against: `railyard/plugin`.
import type { Forge, PluginStep, Provider } from "@railyard/core/api";
import type { z } from "zod";

export type {
  Billing,
  CallContext,
  CallFailure,
  CallRequest,
  CallResult,
  Detection,
  DetectionContext,
  Forge,
  ForgeContext,
  ForgeError,
  ForgeRepository,
  McpServers,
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
  Spend,
  SteeringMessage,
  Usage,
  Variables,
} from "@railyard/core/api";

export { addUsage } from "@railyard/core/api";

export const API_VERSION = 1;

export interface PluginContext<Config> {
  config: Config;
  logger: { error(message: string, cause?: unknown): void };
}

export interface Contributions {
  providers?: Provider[];
  forges?: Forge[];
  steps?: PluginStep[];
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

/** A line of a program's output as a JSON object. Undefined for anything else, since programs print stray text too. */
export function jsonLine(line: string): Record<string, unknown> | undefined {
  try {
    return line.trimStart().startsWith("{") ? (JSON.parse(line) as Record<string, unknown>) : undefined;
  } catch {
    return undefined;
  }
}
