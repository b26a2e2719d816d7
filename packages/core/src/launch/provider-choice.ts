import * as Effect from "effect/Effect";
import { isRefusal, refuse } from "../errors.ts";
import { promised } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProvider, parseOptions } from "../providers/lookup.ts";
import type { Provider, Providers } from "../providers/provider.ts";
import { programVariables, type Variables } from "../settings/environment.ts";
import type { Settings } from "../settings/settings.ts";

const DETECTION_TIMEOUT_MS = 30_000;

export interface ProviderChoice {
  provider: Provider;
  /** As given, for freezing. */
  given: Record<string, unknown>;
  options: unknown;
}

export const agentVariableNames = ({ provider, options }: ProviderChoice, settings: Settings) => [
  ...settings.variables,
  ...settings.agentVariables,
  ...provider.variables,
  ...(provider.variablesFor?.(options) ?? []),
];

export const refuseUncappable = (provider: Provider, maxCostUsd: number | null) =>
  maxCostUsd !== null && !provider.capabilities.reportsCost
    ? refuse(
        "cost_cap_unsupported",
        `The provider "${provider.id}" reports no cost, so a limit in dollars could not hold. ` +
          "Leave it out, and bound the run with maxAttempts and agentTimeoutMinutes.",
      )
    : undefined;

export function chooseProvider(providers: Providers, settings: Settings, overrides: Record<string, unknown>) {
  const provider = findProvider(providers, settings.provider);
  if (isRefusal(provider)) return provider;
  const given = { ...settings.providers[provider.id], ...overrides };
  const parsed = parseOptions(provider, given);
  if (isRefusal(parsed)) return parsed;
  if (settings.model !== null && !/^\w[\w.:/@[\]-]*$/.test(settings.model))
    return refuse("invalid_model", `"${settings.model}" is not the name of a model. Use one without spaces.`);
  if (settings.effort !== null && !provider.efforts.includes(settings.effort))
    return refuse(
      "invalid_model",
      `${provider.name} has no effort "${settings.effort}". It offers: ${provider.efforts.join(", ") || "none"}.`,
    );
  return { provider, given, options: parsed.options } satisfies ProviderChoice;
}

/** Asks the provider whether it could work with these variables, before anything is made or spent. */
export const preflight = Effect.fnUntraced(function* (
  { processes, host }: Pick<Ports, "processes" | "host">,
  choice: ProviderChoice,
  settings: Settings,
  env: Variables,
) {
  const detection = yield* promised((signal) =>
    choice.provider.detect({
      options: choice.options,
      signal,
      env: programVariables(env, agentVariableNames(choice, settings)),
      run: (command, args, variables) =>
        processes.capture({ command, args, env: variables, cwd: host.home, timeoutMs: DETECTION_TIMEOUT_MS, signal }),
    }),
  );
  return detection.ready ? detection : yield* Effect.fail(refuse("provider_unavailable", detection.message));
});
