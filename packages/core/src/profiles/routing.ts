import type { AgentWish } from "../providers/cast.ts";
import type { SettingsLayer } from "../settings/settings.ts";
import type { Definition, Part } from "./profile.ts";

/** One way to fill a role. Without labels, it takes any spec. */
export interface Route extends Part {
  role: string;
  labels: string[];
}

type Flags = Pick<SettingsLayer, "provider" | "model" | "effort" | "roles">;

/** A profile's rules, each completed from its role's entry, and then those entries. `home` is its lead's provider. */
export function routesOf({ roles, routing }: Pick<Definition, "roles" | "routing">, home: string): Route[] {
  const entries = new Map(Object.entries(roles));
  const rules = routing.map(({ role, labels, agent, provider, model, effort }): Route => {
    const entry = entries.get(role) ?? {};
    // A model and an effort belong to the provider that they were chosen for.
    const kept = provider === undefined || provider === (entry.provider ?? home) ? entry : {};
    return {
      role,
      labels,
      agent: agent ?? entry.agent,
      provider: provider ?? entry.provider,
      model: model ?? kept.model,
      effort: effort ?? kept.effort,
    };
  });
  return [...rules, ...[...entries].map(([role, part]) => ({ ...part, role, labels: [] }))];
}

/** The first of the role's routes that shares a label with the spec, or asks for none. Case does not count. */
export function routeFor<One extends Pick<Route, "role" | "labels">>(
  routes: readonly One[],
  role: unknown,
  labels: readonly string[],
) {
  const own = new Set(labels.map((label) => label.toLowerCase()));
  return routes.find(
    (route) =>
      route.role === role && (route.labels.length === 0 || route.labels.some((label) => own.has(label.toLowerCase()))),
  );
}

/** What a launch's flags leave of a route's wish. Undefined if nothing, so that the role goes by the settings. */
export function wishUnder(flags: Flags, route: Route, home: string): AgentWish | undefined {
  const { role, provider = home, model, effort } = route;
  if ((route.provider ?? model ?? effort) === undefined) return undefined;
  if (Object.hasOwn(flags.roles ?? {}, role) || (flags.provider ?? provider) !== provider) return undefined;
  const given = provider === (flags.provider ?? home) ? flags : {};
  return { provider, model: given.model ?? model, effort: given.effort ?? effort };
}
