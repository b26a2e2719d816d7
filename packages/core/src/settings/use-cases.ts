import * as Effect from "effect/Effect";
import { isRefusal, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { type Handlers, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { refuseUnknownProfile } from "../profiles/choice.ts";
import { findProject, findRepository } from "../projects/lookup.ts";
import { reconsider, waitsForProvider } from "../providers/availability.ts";
import { findProvider, parseOptions } from "../providers/lookup.ts";
import type { Reader } from "../storage/store.ts";
import { settingsFor } from "./conceal.ts";
import { editSettings } from "./edit.ts";
import type { settingsOperations } from "./operations.ts";
import { layerFor, saveLayer } from "./repository-layer.ts";
import type { SettingsLayer } from "./settings.ts";

const GLOBAL_ONLY = ["timeZone", "keepAwake"];

const providersIn = ({ provider, roles = {}, fallback, prices = {}, disabledProviders = [] }: SettingsLayer) => [
  ...[{ provider }, fallback, ...Object.values(roles)].flatMap((wish) => wish?.provider ?? []),
  ...Object.keys(prices),
  ...disabledProviders,
];

export const settingsUseCases = ({
  store,
  providers,
  clock,
}: Pick<Ports, "store" | "providers" | "clock">): Handlers<typeof settingsOperations> => {
  const placeOf = Effect.fnUntraced(function* ({
    projectId,
    repositoryId,
  }: {
    projectId?: string;
    repositoryId?: string;
  }) {
    if (projectId === undefined)
      return repositoryId === undefined
        ? null
        : yield* Effect.fail(refuse("invalid_request", "A repository is in a project. Give the projectId too."));
    const project = yield* rule(() => findProject(store.read, projectId));
    return { project, repository: yield* rule(() => findRepository(project, repositoryId)) };
  });
  const layerAt = (reader: Reader, place: Effect.Success<ReturnType<typeof placeOf>>) =>
    place ? layerFor(reader, place.project, place.repository) : reader.settings.get(null);

  return {
    getSettings: (input, caller) =>
      placeOf(input).pipe(Effect.map((place) => settingsFor(caller, layerAt(store.read, place)))),

    updateSettings: Effect.fnUntraced(function* ({ changes, ...input }) {
      const place = yield* placeOf(input);
      const scope = place?.project.id ?? null;
      return yield* transact(store, (tx) => {
        const before = layerAt(tx, place);
        const layer = editSettings(before, changes);
        if (isRefusal(layer)) return layer;
        // Only what changed is checked, so that a removed plugin's settings never block an edit.
        const touched = Object.keys(layer.providers ?? {}).filter(
          (id) => JSON.stringify(layer.providers?.[id]) !== JSON.stringify(before.providers?.[id]),
        );
        touched.push(...providersIn(layer).filter((id) => !providersIn(before).includes(id)));
        const misplaced = scope !== null && GLOBAL_ONLY.find((name) => (changes[name] ?? null) !== null);
        if (misplaced) return refuse("invalid_settings", `${misplaced} holds for all projects. Set it with --global.`);
        for (const id of touched) {
          const provider = findProvider(providers, id);
          const options = isRefusal(provider) ? provider : parseOptions(provider, layer.providers?.[id] ?? {});
          if (isRefusal(options)) return options;
        }
        const unknown = scope === null ? undefined : refuseUnknownProfile(tx, scope, layer.profile);
        if (unknown) return unknown;
        if (place) saveLayer(tx, place.project, place.repository, layer);
        else tx.settings.put(null, layer);
        const changed = (...names: (keyof SettingsLayer)[]) =>
          names.some((name) => JSON.stringify(layer[name]) !== JSON.stringify(before[name]));
        if (changed("budget", "timeZone"))
          reconsider(tx, clock.now(), (run) => run.problem?.code === "budget" && run.resumeAt !== null);
        if (changed("disabledProviders")) reconsider(tx, clock.now(), waitsForProvider);
        tx.events.append(event("settings.updated", clock.now(), { projectId: scope }, { names: Object.keys(changes) }));
        return layer;
      });
    }),
  };
};
