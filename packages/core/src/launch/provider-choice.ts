import * as Effect from "effect/Effect";
import { isRefusal, messageOf, refuse } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { findProvider, parseOptions } from "../providers/lookup.ts";
import type { Provider, Providers } from "../providers/provider.ts";
import { programVariables, type Variables } from "../settings/environment.ts";
import type { Settings } from "../settings/settings.ts";

const DETECTION_TIMEOUT_MS = 30_000;

export interface ProviderChoice {
  provider: Provider;
  options: unknown;
}

export const agentVariableNames = ({ provider, options }: ProviderChoice, settings: Settings) => [
  ...settings.variables,
  ...settings.agentVariables,
  ...provider.variables,
  ...(provider.variablesFor?.(options) ?? []),
];

export function chooseProvider(providers: Providers, settings: Settings, id: string) {
  const provider = findProvider(providers, id);
  if (isRefusal(provider)) return provider;
  const parsed = parseOptions(provider, settings.providers[id] ?? {});
  return isRefusal(parsed) ? parsed : ({ provider, options: parsed.options } satisfies ProviderChoice);
}

/** Asks the provider whether it could work with these variables, before anything is made or spent. */
export const preflight = Effect.fnUntraced(function* (
  { processes, host }: Pick<Ports, "processes" | "host">,
  choice: ProviderChoice,
  settings: Settings,
  env: Variables,
) {
  const detect = (signal: AbortSignal) =>
    choice.provider.detect({
      options: choice.options,
      signal,
      env: programVariables(env, agentVariableNames(choice, settings)),
      run: (command, args, variables) =>
        processes.capture({ command, args, env: variables, cwd: host.home, timeoutMs: DETECTION_TIMEOUT_MS, signal }),
    });
  const broken = (why: string) =>
    refuse("provider_unavailable", `The provider "${choice.provider.id}" ${why}. Correct or remove its plugin.`);
  const detection = yield* Effect.tryPromise({
    try: async (signal) => detect(signal),
    catch: (error) => broken(`failed: ${messageOf(error)}`),
  }).pipe(
    Effect.timeoutOrElse({ duration: 3 * DETECTION_TIMEOUT_MS, orElse: () => Effect.fail(broken("does not answer")) }),
  );
  return detection.ready ? detection : yield* Effect.fail(refuse("provider_unavailable", detection.message));
});
