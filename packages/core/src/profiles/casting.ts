import * as Effect from "effect/Effect";
import { isRefusal, type RailyardError, refuse } from "../errors.ts";
import { agentsIn, audition, complete, paidSteps, refuseUncappable } from "../launch/casting.ts";
import { isStrong, type Loop, type Step } from "../loops/loop.ts";
import type { Ports } from "../ports.ts";
import { isSwitchedOff } from "../providers/availability.ts";
import type { Agent, Cast } from "../providers/cast.ts";
import type { Providers } from "../providers/provider.ts";
import type { Variables } from "../settings/environment.ts";
import type { Settings, SettingsLayer } from "../settings/settings.ts";
import type { FrozenProfile, ProfileCopy } from "./profile.ts";
import { type Route, routeFor, routesOf, wishUnder } from "./routing.ts";

/** A profile as a launch holds it. A route that could not work keeps its refusal until a spec takes it. */
export interface CastProfile {
  copy: ProfileCopy;
  routes: (Route & { player: Agent | RailyardError | undefined })[];
}

/** `storedProvider` is the one that the settings choose without the profile and the flags. */
export function castProfile(
  providers: Providers,
  copy: ProfileCopy,
  { settings, flags, storedProvider }: { settings: Settings; flags: SettingsLayer; storedProvider: string },
): CastProfile {
  const home = copy.definition.provider ?? storedProvider;
  return {
    copy,
    routes: routesOf(copy.definition, home).map((route) => {
      const wish = wishUnder(flags, route, home);
      return { ...route, player: wish && complete(providers, settings, wish) };
    }),
  };
}

export const playersIn = (profile: CastProfile | null) =>
  profile?.routes.flatMap(({ player }) => (isRefusal(player) ? [] : (player ?? []))) ?? [];

/** Tests each route as a launch tests its cast. The providers of the `heard` agents have been asked already. */
export const auditionRoutes = Effect.fnUntraced(function* (
  ports: Ports,
  projectId: string,
  {
    profile,
    settings,
    cast,
    onWorkers,
  }: { profile: CastProfile | null; settings: Settings; cast: Cast; onWorkers: boolean },
  heard: readonly Agent[],
  env: Variables,
) {
  if (!profile) return { cast, profile };
  const ask = (agent: Agent) =>
    Effect.match(audition(ports, { ...cast, lead: agent }, [agent], settings, env, onWorkers), {
      onSuccess: ({ lead }) => lead.billing,
      onFailure: (refusal) => refusal,
    });
  const byProvider = new Map(playersIn(profile).map((agent) => [agent.provider, agent]));
  const billings = new Map(
    yield* Effect.forEach(
      byProvider,
      Effect.fnUntraced(function* ([id, agent]) {
        return [id, heard.find(({ provider }) => provider === id)?.billing ?? (yield* ask(agent))] as const;
      }),
      { concurrency: 4 },
    ),
  );
  const isOff = ({ provider }: Agent) => isSwitchedOff(ports.store.read, projectId, provider);
  function tested(agent: Agent) {
    const billing = billings.get(agent.provider) ?? agent.billing;
    if (isRefusal(billing)) return billing;
    if (isOff(agent) && (!cast.fallback || isOff(cast.fallback)))
      return refuse("provider_unavailable", `It is switched off. Run \`railyard providers on ${agent.provider}\`.`);
    return refuseUncappable(ports, projectId, [agent], settings) ?? { ...agent, billing };
  }
  const routes = profile.routes.map(({ player, ...route }) => ({
    ...route,
    player: isRefusal(player) ? player : player && tested(player),
  }));
  // A member that no step is left to was not asked, and must not seem to be billed in another way than a route.
  const billed = (agent: Agent): Agent => {
    const billing = billings.get(agent.provider) ?? agent.billing;
    return isRefusal(billing) ? agent : { ...agent, billing };
  };
  const roles = Object.fromEntries(Object.entries(cast.roles).map(([role, agent]) => [role, billed(agent)]));
  return { cast: { ...cast, lead: billed(cast.lead), roles }, profile: { ...profile, routes } satisfies CastProfile };
});

/** The strong repairer and a race's candidates are not a profile's to cast, though they take its custom agents. */
const isCastElsewhere = (step: Step, inRace: boolean) => isStrong(step) || (inRace && step.kind === "agent");

const speakersIn = (loop: Loop, inRace = false): { config: Step["config"]; isTaken: boolean }[] => [
  ...paidSteps(loop).map((step) => ({ config: step.config, isTaken: isCastElsewhere(step, inRace) })),
  ...(loop.forks ?? []).flatMap((fork) => speakersIn(fork.loop, inRace || fork.isCandidate)),
];

/** Who plays each role of a loop, and with which custom agent, for specs with these labels. Other roles are ignored. */
export function routed(
  { cast, profile, loop }: { cast: Cast; profile?: CastProfile | null; loop: Loop },
  labels: readonly string[],
): { cast: Cast; profile: FrozenProfile | null } | RailyardError {
  if (!profile) return { cast, profile: null };
  const { copy, routes } = profile;
  const players = new Map(Object.entries(cast.roles));
  const agents = new Map<string, string>();
  for (const { config, isTaken } of speakersIn(loop)) {
    const own = [config.role, config.like].flatMap((role) => routeFor(routes, role, labels) ?? []);
    const agent = own.find((route) => route.agent)?.agent;
    if (agent) agents.set(String(config.role), agent);
    for (const { role, player, provider } of isTaken ? [] : own) {
      if (isRefusal(player))
        return refuse(
          player.code,
          `The profile "${copy.name}" cannot cast the ${role}${provider ? ` on ${provider}` : ""}. ${player.message}`,
        );
      if (player) players.set(role, player);
    }
  }
  return {
    cast: { ...cast, roles: Object.fromEntries(players) },
    profile: { ...copy, assigned: [...agents].map(([role, agent]) => ({ role, agent })) },
  };
}

/** The loop's steps that some spec would leave to the cast, because the profile names no one for them. */
export function leftToCast(loop: Loop, cast: Cast, profile: CastProfile | null, inRace = false): Loop {
  const isCovered = (role: unknown) => {
    const routes = profile?.routes.filter((route) => route.role === role) ?? [];
    const last = routes.findIndex(({ labels }) => labels.length === 0);
    return last >= 0 && routes.slice(0, last + 1).every(({ player }) => player !== undefined);
  };
  const isRouted = ({ config: { role, like } }: Step) =>
    isCovered(role) || (!Object.hasOwn(cast.roles, String(role)) && isCovered(like));
  return {
    ...loop,
    steps: loop.steps.filter((step) => isCastElsewhere(step, inRace) || !isRouted(step)),
    forks: loop.forks?.map((fork) => ({
      ...fork,
      loop: leftToCast(fork.loop, cast, profile, inRace || fork.isCandidate),
    })),
  };
}

/** Those of the cast who may be called. The fallback stands in for a profile's agents too. */
export const agentsLeft = (cast: Cast, loop: Loop, unrouted: Loop) => [
  ...new Set([...agentsIn(cast, unrouted), ...agentsIn(cast, loop).filter((agent) => agent === cast.fallback)]),
];
