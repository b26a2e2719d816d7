import * as Effect from "effect/Effect";
import { settingsFor } from "../delivery/settings.ts";
import { isRefusal } from "../errors.ts";
import { event } from "../events/event.ts";
import { agentVariableNames, chooseProvider, preflight } from "../launch/provider-choice.ts";
import { type Handlers, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { priceListsFor } from "../pricing/price-lists.ts";
import type { Variables } from "../settings/environment.ts";
import { jsonSchemaOf } from "../text/json-schema.ts";
import { isSwitchedOff, liftHolds, reconsider, waitsForProvider } from "./availability.ts";
import { findProvider } from "./lookup.ts";
import type { providerOperations, ProviderView } from "./operations.ts";
import type { Provider } from "./provider.ts";
import { billingOnWorkers, goesToWorkers } from "../workers/fitness.ts";

export const providerUseCases = (ports: Ports): Handlers<typeof providerOperations> => {
  const { store, providers, clock, host } = ports;
  const settingsOf = (projectId: string | null) => settingsFor(store.read, { projectId, flags: {} });

  function view(provider: Provider, projectId: string | null = null): ProviderView {
    const { id, name, models, defaultModel, aliases, efforts, capabilities, variables } = provider;
    const now = clock.now();
    const choice = chooseProvider(providers, settingsOf(projectId), id);
    const quotas = store.read.quotas.all().filter((quota) => quota.provider === id);
    return {
      id,
      name,
      on: !isSwitchedOff(store.read, projectId, id),
      models: [...models],
      defaultModel,
      aliases: { ...aliases },
      efforts: [...efforts],
      capabilities: { ...capabilities },
      variables: isRefusal(choice) ? [...variables] : agentVariableNames(choice, settingsOf(projectId)),
      optionsSchema: jsonSchemaOf(provider.options),
      prices: priceListsFor(store.read, projectId, provider).flatMap((list) =>
        list.map((price) => ({ ...price, overridden: list !== provider.prices })),
      ),
      quotas: quotas
        .map(({ billing, heldUntil, message, windows }) => ({
          billing,
          ...(heldUntil !== null && heldUntil > now ? { heldUntil, message } : { heldUntil: null, message: "" }),
          windows: windows.filter(({ resetsAt }) => resetsAt === undefined || Date.parse(resetsAt) > Date.parse(now)),
        }))
        .filter(({ heldUntil, windows }) => heldUntil !== null || windows.length > 0),
    };
  }

  const check = Effect.fnUntraced(function* (request: { providerId: string; projectId?: string; env?: Variables }) {
    const settings = settingsOf(request.projectId ?? null);
    const choice = yield* rule(() => chooseProvider(providers, settings, request.providerId));
    if (goesToWorkers(store.read, settings)) {
      const there = billingOnWorkers(store.read, request.providerId, settings);
      if (!isRefusal(there)) return { version: null, ...there, models: [...choice.provider.models] };
    }
    const {
      version,
      billing,
      models = choice.provider.models,
    } = yield* preflight(ports, choice, settings, request.env ?? host.env);
    return { version, billing, models: [...models] };
  });

  return {
    listProviders: ({ projectId }) => rule(() => ({ providers: providers.list().map((one) => view(one, projectId)) })),

    checkProvider: check,

    checkProviders: (request) =>
      Effect.forEach(
        providers.list(),
        ({ id: providerId }) =>
          Effect.match(check({ ...request, providerId }), {
            onSuccess: (found) => ({ providerId, found, problem: null }),
            onFailure: ({ message }) => ({ providerId, found: null, problem: message }),
          }),
        { concurrency: "unbounded" },
      ).pipe(Effect.map((checks) => ({ checks }))),

    switchProvider: Effect.fnUntraced(function* ({ providerId, on }) {
      const provider = yield* rule(() => findProvider(providers, providerId));
      yield* transact(store, (tx) => {
        const now = clock.now();
        // Off is for all projects, and on must be too.
        for (const scope of on ? [null, ...tx.projects.all().map(({ id }) => id)] : [null]) {
          const { disabledProviders = [], ...layer } = tx.settings.get(scope);
          const off = [...disabledProviders.filter((id) => id !== providerId), ...(on ? [] : [providerId])];
          tx.settings.put(scope, off.length > 0 ? { ...layer, disabledProviders: off } : layer);
        }
        if (on) liftHolds(tx, [providerId], now);
        reconsider(tx, now, waitsForProvider);
        tx.events.append(event("settings.updated", now, { projectId: null }, { names: ["disabledProviders"] }));
      });
      return view(provider);
    }),
  };
};
