import * as Effect from "effect/Effect";
import { isRefusal, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { complete } from "../launch/casting.ts";
import { type Handlers, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { saveRail } from "../rails/yard.ts";
import { hasEnded } from "../runs/run.ts";
import { resolveSettings } from "../settings/resolve.ts";
import type { Transaction } from "../storage/store.ts";
import { findProfile, usualProfile } from "./choice.ts";
import { compareRuns } from "./comparison.ts";
import type { profileOperations } from "./operations.ts";
import { agentNamesIn, NO_PROFILE, type Profile, routingFaults } from "./profile.ts";
import { routesOf } from "./routing.ts";

const DAY_MS = 86_400_000;
const MAX_COMPARED_RUNS = 2000;

export const profileUseCases = ({
  store,
  providers,
  clock,
}: Pick<Ports, "store" | "providers" | "clock">): Handlers<typeof profileOperations> => {
  function save(tx: Transaction, { projectId, name, definition }: Omit<Profile, "updatedAt">) {
    const faults = [
      ...routingFaults(definition),
      ...agentNamesIn(definition)
        .filter((agent) => !tx.customAgents.get(projectId, agent))
        .map((agent) => `There is no custom agent "${agent}". Make it first.`),
    ];
    if (faults.length > 0) return refuse("invalid_profile", faults.join(" "), { faults });

    const { provider, model, effort, fallback, strongRepair } = definition;
    const { settings } = resolveSettings({
      global: tx.settings.get(null),
      project: tx.settings.get(projectId),
      profile: { provider, model, effort },
    });
    const wishes = [{}, fallback ?? {}, strongRepair ?? {}, ...routesOf(definition, settings.provider)];
    const refusal = wishes.map((wish) => complete(providers, settings, wish)).find(isRefusal);
    if (refusal) return refusal;

    const profile = { projectId, name, definition, updatedAt: clock.now() };
    tx.profiles.put(profile);
    tx.events.append(event("profile.updated", profile.updatedAt, { projectId }, { name }));
    return profile;
  }

  return {
    listProfiles: ({ projectId }) =>
      Effect.map(
        rule(() => findProject(store.read, projectId)),
        () => ({
          profiles: store.read.profiles.of(projectId),
          usual: usualProfile(store.read, projectId)?.name ?? null,
        }),
      ),

    getProfile: ({ projectId, name }) => rule(() => findProfile(store.read, projectId, name)),

    createProfile: (profile) =>
      transact(store, (tx) => {
        const { projectId, name } = profile;
        const project = findProject(tx, projectId);
        if (isRefusal(project)) return project;
        if (name === NO_PROFILE) return refuse("invalid_profile", `"${name}" means no profile. Choose another name.`);
        return isRefusal(findProfile(tx, projectId, name))
          ? save(tx, profile)
          : refuse("name_taken", `There is a profile "${name}" already. Edit that one, or choose another name.`);
      }),

    updateProfile: (profile) =>
      transact(store, (tx) => {
        const before = findProfile(tx, profile.projectId, profile.name);
        return isRefusal(before) ? before : save(tx, profile);
      }),

    deleteProfile: ({ projectId, name }) =>
      transact(store, (tx) => {
        const found = findProfile(tx, projectId, name);
        if (isRefusal(found)) return found;
        const now = clock.now();
        tx.profiles.remove(projectId, name);
        for (const rail of tx.rails.of(projectId))
          if (rail.profile === name) saveRail(tx, { ...rail, profile: null }, now);
        const { profile, ...layer } = tx.settings.get(projectId);
        if (profile === name) {
          tx.settings.put(projectId, layer);
          tx.events.append(event("settings.updated", now, { projectId }, { names: ["profile"] }));
        }
        tx.events.append(event("profile.removed", now, { projectId }, { name }));
        return { deleted: name };
      }),

    compareProfiles: Effect.fnUntraced(function* ({ projectId, days }) {
      yield* rule(() => findProject(store.read, projectId));
      const from = new Date(Date.parse(clock.now()) - days * DAY_MS).toISOString();
      const runs = store.read.runs
        .page(projectId, { dismissed: true, limit: MAX_COMPARED_RUNS })
        .filter((run) => run.purpose === "work" && hasEnded(run) && run.createdAt >= from);
      return { days, standings: compareRuns(store.read, runs) };
    }),
  };
};
