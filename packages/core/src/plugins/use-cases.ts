import * as Effect from "effect/Effect";
import { refuse } from "../errors.ts";
import { type Handlers, promised, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { membersOf } from "../providers/cast.ts";
import type { pluginOperations } from "./operations.ts";

export const pluginUseCases = ({
  plugins,
  store,
  host,
}: Pick<Ports, "plugins" | "store" | "host">): Handlers<typeof pluginOperations> => {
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

  return {
    listPlugins: () => rule(() => ({ plugins: plugins.list() })),

    addPlugin: ({ env = host.env, ...request }) => promised((signal) => plugins.add({ ...request, env, signal })),

    configurePlugin: ({ pluginId, changes }) =>
      promised(async () => ({ config: await plugins.configure(pluginId, changes) })),

    removePlugin: Effect.fnUntraced(function* ({ pluginId }) {
      yield* rule(() => refuseInUse(pluginId));
      yield* promised(() => plugins.remove(pluginId));
      return { removed: pluginId };
    }),
  };
};
