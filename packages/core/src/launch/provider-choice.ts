import * as Effect from "effect/Effect";
import { z } from "zod";
import { isRefusal, messageOf, refuse } from "../errors.ts";
import type { Ports } from "../ports.ts";
import { billings } from "../pricing/call.ts";
import { findProvider, parseOptions } from "../providers/lookup.ts";
import type { Provider, Providers } from "../providers/provider.ts";
import { programVariables, type Variables } from "../settings/environment.ts";
import type { Settings } from "../settings/settings.ts";

const DETECTION_TIMEOUT_MS = 30_000;

export interface ProviderChoice {
  provider: Provider;
  options: unknown;
  /** The names that the provider itself asks for. */
  variables: string[];
}

export const agentVariableNames = ({ provider, variables }: ProviderChoice, settings: Settings) => [
  ...settings.variables,
  ...settings.agentVariables,
  ...(settings.providerVariables[provider.id] ?? []),
  ...variables,
];

const broken = ({ id }: Provider, why: string) =>
  refuse("provider_unavailable", `The provider "${id}" ${why}. Correct or remove its plugin.`);

const detectionSchema = z.union([
  z.object({
    ready: z.literal(true),
    version: z.string().nullable(),
    billing: z.enum(billings),
    models: z.array(z.string()).optional(),
  }),
  z.object({ ready: z.literal(false), message: z.string() }),
]);

export function chooseProvider(providers: Providers, settings: Settings, id: string) {
  const provider = findProvider(providers, id);
  if (isRefusal(provider)) return provider;
  const parsed = parseOptions(provider, settings.providers[id] ?? {});
  if (isRefusal(parsed)) return parsed;
  try {
    const variables = [...provider.variables, ...(provider.variablesFor?.(parsed.options) ?? [])];
    return { provider, options: parsed.options, variables } satisfies ProviderChoice;
  } catch (error) {
    return broken(provider, `failed: ${messageOf(error)}`);
  }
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
  const given = yield* Effect.tryPromise({
    try: async (signal) => detect(signal),
    catch: (error) => broken(choice.provider, `failed: ${messageOf(error)}`),
  }).pipe(
    Effect.timeoutOrElse({
      duration: 3 * DETECTION_TIMEOUT_MS,
      orElse: () => Effect.fail(broken(choice.provider, "does not answer")),
    }),
  );
  const detection = detectionSchema.safeParse(given).data;
  if (!detection) return yield* Effect.fail(broken(choice.provider, "gave no valid answer from detect"));
  return detection.ready ? detection : yield* Effect.fail(refuse("provider_unavailable", detection.message));
});
