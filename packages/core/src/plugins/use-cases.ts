import * as Effect from "effect/Effect";
import { refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { membersOf } from "../providers/cast.ts";
import type { pluginOperations } from "./operations.ts";

export const pluginUseCases = ({
  plugins,
  store,
  host,
  clock,
}: Pick<Ports, "plugins" | "store" | "host" | "clock">): Handlers<typeof pluginOperations> => {
  function refuseInUse(pluginId: string) {
    const given = plugins.list().find(({ id, source }) => id === pluginId && source !== null)?.providers ?? [];
    const user = store.read.runs
      .unfinished()
      .find(({ id }) => membersOf(store.read.runs.frozen(id).cast).some(({ provider }) => given.includes(provider)));
    return (
      user &&
      refuse(
        "plugin_in_use",
        `${user.id} needs the plugin "${pluginId}". Wait for it, or run \`railyard cancel ${user.id}\`.`,
      )
    );
  }

  const announce = (pluginId: string) =>
    transact(store, (tx) => tx.events.append(event("plugin.updated", clock.now(), { projectId: null }, { pluginId })));

  return {
    listPlugins: () => rule(() => ({ plugins: plugins.list() })),

    addPlugin: ({ env = host.env, ...request }) =>
      promised((signal) => plugins.add({ ...request, env, signal })).pipe(Effect.tap(({ id }) => announce(id))),

    configurePlugin: ({ pluginId, changes }) =>
      promised(async () => ({ config: await plugins.configure(pluginId, changes) })).pipe(
        Effect.tap(() => (Object.keys(changes).length > 0 ? announce(pluginId) : Effect.void)),
      ),

    removePlugin: Effect.fnUntraced(function* ({ pluginId }) {
      yield* rule(() => refuseInUse(pluginId));
      yield* promised(() => plugins.remove(pluginId));
      yield* announce(pluginId);
      return { removed: pluginId };
    }),
  };
};
