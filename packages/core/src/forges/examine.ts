import * as Effect from "effect/Effect";
import type { History } from "../projects/history.ts";
import type { Variables } from "../settings/environment.ts";
import type { Settings } from "../settings/settings.ts";
import { parseForgeHost } from "./address.ts";
import { forgeClient, type ForgePorts, locateForge } from "./locate.ts";

/** Whether pull requests could be read with this login. They are optional, unless every run is to open one. */
export const examineForge = Effect.fnUntraced(function* (
  ports: ForgePorts,
  history: History,
  settings: Settings,
  env: Variables,
) {
  const trouble = (message: string) => ({ level: settings.openPullRequest ? "problem" : "note", message }) as const;
  const forges = ports.forges.list();
  const nameOf = (wanted?: string) => forges.find(({ id }) => id === wanted)?.name;
  const unknown = settings.forgeHosts
    .filter((entry) => !nameOf(parseForgeHost(entry)?.forge))
    .map((entry) => trouble(`${entry} in forgeHosts names none of ${forges.map(({ id }) => id).join(", ")}.`));

  const located = yield* locateForge(ports, history, settings, env);
  if (!located?.host) return unknown;
  const { place, host, remedy } = located;
  if (!place) return [...unknown, trouble(`None is known for ${host}, so work is only pushed. ${remedy}`)];
  const message = `${nameOf(place.forge)}, ${place.repository.path} on ${host}`;
  const finding = yield* forgeClient(
    ports,
    place,
    env,
  )((pulls) => pulls.find("railyard-doctor")).pipe(
    Effect.as({ level: "ok", message } as const),
    Effect.catch((error) => Effect.succeed(trouble(error.message))),
  );
  return [...unknown, finding];
});
