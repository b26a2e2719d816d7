import * as Effect from "effect/Effect";
import { withSuffixes } from "../delivery/names.ts";
import { isRefusal, type RailyardError, refuse } from "../errors.ts";
import { builtInLoops, updateLoop } from "../loops/built-in.ts";
import { FORKED, type Loop } from "../loops/loop.ts";
import { rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findPrice } from "../pricing/estimate.ts";
import { priceListsFor } from "../pricing/price-lists.ts";
import { isSwitchedOff } from "../providers/availability.ts";
import { type Agent, agentFor, type AgentWish, type Cast, castOf } from "../providers/cast.ts";
import type { Provider, Providers } from "../providers/provider.ts";
import type { Variables } from "../settings/environment.ts";
import type { Settings } from "../settings/settings.ts";
import { stepKinds } from "../steps/registry.ts";
import type { Reader } from "../storage/store.ts";
import { billingOnWorkers } from "../workers/fitness.ts";
import { chooseProvider, preflight } from "./provider-choice.ts";

export const paidSteps = (loop: Loop) => loop.steps.filter(({ kind }) => stepKinds.get(kind)?.paid);

/** Those who may be called in this loop. */
export function agentsIn(cast: Cast, loop: Loop): Agent[] {
  const own = paidSteps(loop).map(({ config }) => agentFor(cast, config));
  const ofParts = (loop.forks ?? []).flatMap((fork) => agentsIn(castOf(cast, fork), fork.loop));
  return [...new Set([...own, ...(cast.fallback && own.length > 0 ? [cast.fallback] : []), ...ofParts])];
}

export function complete(providers: Providers, settings: Settings, wish: AgentWish): Agent | RailyardError {
  const choice = chooseProvider(providers, settings, wish.provider ?? settings.provider);
  if (isRefusal(choice)) return choice;
  const { id, name, defaultModel, aliases = {}, efforts } = choice.provider;
  const inherited = id === settings.provider ? settings : { model: null, effort: null };
  const model = wish.model ?? inherited.model ?? defaultModel;
  const effort = wish.effort ?? inherited.effort;
  if (model !== null && !/^\w[\w.:/@[\]-]*$/.test(model))
    return refuse("invalid_model", `"${model}" is not the name of a model. Use one without spaces.`);
  if (effort !== null && !efforts.includes(effort))
    return refuse("invalid_model", `${name} has no effort "${effort}". It offers: ${efforts.join(", ") || "none"}.`);
  const pinned = Object.entries(aliases).find(([alias]) => alias === model)?.[1];
  return { provider: id, model: pinned ?? model, effort, billing: "unknown" };
}

/** Each is named for its provider, with its model or a number where that is not enough. Names become parts of branches. */
function candidatesFor(providers: Providers, settings: Settings, race: readonly AgentWish[]) {
  const candidates: Cast["candidates"] = {};
  for (const wish of race) {
    const agent = complete(providers, settings, wish);
    if (isRefusal(agent)) return agent;
    const isShared = race.some((other) => other !== wish && other.provider === wish.provider);
    const stem = `${agent.provider}-${(isShared && wish.model) || ""}`
      .replace(/\W+/g, "-")
      .slice(0, 36)
      .replace(/-$/, "");
    const name = withSuffixes(stem).find((one) => one !== FORKED && !Object.hasOwn(candidates, one));
    candidates[name ?? stem] = agent;
  }
  return candidates;
}

/** Who the settings would have play each role. How each is billed is not known until it has been asked. */
export function castFor(
  providers: Providers,
  settings: Settings,
  { ownRoles = [], race = [] }: { ownRoles?: readonly string[]; race?: readonly AgentWish[] } = {},
): Cast | RailyardError {
  const loops = [...builtInLoops.values(), updateLoop].map((make) => make(settings));
  const known = [...new Set([...loops.flatMap(paidSteps).map(({ config }) => String(config.role)), ...ownRoles])];
  const roles: Cast["roles"] = {};
  for (const [role, wish] of Object.entries(settings.roles)) {
    if (!known.includes(role))
      return refuse("invalid_settings", `There is no role "${role}". The roles are: ${known.join(", ")}.`);
    const agent = complete(providers, settings, wish);
    if (isRefusal(agent)) return agent;
    roles[role] = agent;
  }
  const lead = complete(providers, settings, {});
  const others = [lead, ...Object.values(roles)].map((agent) => (isRefusal(agent) ? undefined : agent.provider));
  if (
    settings.fallback &&
    others.every((provider) => provider === (settings.fallback?.provider ?? settings.provider)) &&
    settings.fallback.model
  )
    return refuse(
      "invalid_settings",
      "A quota holds a provider with all its models, so the fallback must be another provider. Name one.",
    );
  const fallback = settings.fallback && complete(providers, settings, settings.fallback);
  const strong = race.length > 0 ? null : settings.strongRepair && complete(providers, settings, settings.strongRepair);
  const candidates = candidatesFor(providers, settings, race);
  if (isRefusal(lead)) return lead;
  if (isRefusal(fallback)) return fallback;
  if (isRefusal(strong)) return strong;
  return isRefusal(candidates)
    ? candidates
    : { lead: Object.values(candidates)[0] ?? lead, roles, fallback, strong, candidates };
}

export const isPriced = (reader: Reader, projectId: string, provider: Provider, model: string | null, now: string) =>
  provider.capabilities.reportsCost ||
  (provider.capabilities.reportsUsage === true &&
    findPrice(priceListsFor(reader, projectId, provider), model ?? "", now) !== undefined);

/** A limit that could not hold is refused, and one that could is offered. */
export function refuseUncappable(
  { store, providers, clock }: Pick<Ports, "store" | "providers" | "clock">,
  projectId: string,
  agents: readonly Agent[],
  limits: { maxCostUsd?: number | null; maxTokens?: number | null },
) {
  for (const { provider: id, model } of agents) {
    const provider = providers.list().find((one) => one.id === id);
    const counts = provider?.capabilities.reportsUsage;
    const others = counts ? "--max-tokens or --max-minutes" : "--max-minutes";
    if (limits.maxTokens && !counts)
      return refuse(
        "cost_cap_unsupported",
        `The provider "${id}" reports no tokens, so a limit on them could not hold. Use ${others}.`,
      );
    if (limits.maxCostUsd && provider && !isPriced(store.read, projectId, provider, model, clock.now()))
      return refuse(
        "cost_cap_unsupported",
        `The provider "${id}" reports no cost${counts ? ` and has no price for ${model ?? "its model"}` : ""}, so a limit in dollars ` +
          `(from a flag, a setting or the loop) could not hold. Use ${others} instead${counts ? `, or set prices.${id}` : ""}.`,
      );
  }
  return undefined;
}

/** Asks each provider among these agents, or the workers, whether it could work. Gives the cast with how each of them would bill. */
export const audition = Effect.fnUntraced(function* (
  ports: Pick<Ports, "providers" | "processes" | "host" | "store">,
  cast: Cast,
  agents: readonly Agent[],
  settings: Settings,
  env: Variables,
  onWorkers = false,
) {
  const ask = Effect.fnUntraced(function* (id: string) {
    const choice = yield* rule(() => chooseProvider(ports.providers, settings, id));
    const { billing } = onWorkers
      ? yield* rule(() => billingOnWorkers(ports.store.read, id, settings))
      : yield* preflight(ports, choice, settings, env);
    return [id, billing] as const;
  });
  const found = new Map(
    yield* Effect.forEach(new Set(agents.map(({ provider }) => provider)), ask, { concurrency: 4 }),
  );
  const billed = (agent: Agent): Agent => ({ ...agent, billing: found.get(agent.provider) ?? agent.billing });
  const eachBilled = (named: Cast["roles"]) =>
    Object.fromEntries(Object.entries(named).map(([name, agent]) => [name, billed(agent)]));
  return {
    lead: billed(cast.lead),
    roles: eachBilled(cast.roles),
    fallback: cast.fallback && billed(cast.fallback),
    strong: cast.strong && billed(cast.strong),
    candidates: eachBilled(cast.candidates),
  } satisfies Cast;
});

/** A run may start on a provider that is switched off only if its fallback is on. */
export function refuseSwitchedOff(reader: Reader, projectId: string, cast: Cast, loop: Loop) {
  const isOff = ({ provider }: Agent) => isSwitchedOff(reader, projectId, provider);
  const off =
    cast.fallback && !isOff(cast.fallback) ? undefined : agentsIn({ ...cast, fallback: null }, loop).find(isOff);
  return (
    off &&
    refuse(
      "provider_unavailable",
      `${off.provider} is switched off. Choose another, or run \`railyard providers on ${off.provider}\`.`,
    )
  );
}
