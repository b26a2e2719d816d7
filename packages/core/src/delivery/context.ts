import * as Effect from "effect/Effect";
import { refuse } from "../errors.ts";
import { forgeClient, forgeVariables, locateForge } from "../forges/locate.ts";
import { frozenFor } from "../joint/shares.ts";
import { rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { commonVariables, gitVariables, pickVariables, type Variables } from "../settings/environment.ts";
import type { Delivery } from "./delivery.ts";
import { findDelivery, lineageRuns, saveDelivery, withWarning } from "./record.ts";
import { settingsFor } from "./settings.ts";

/**
 * The variables for work on a delivery: those of the latest caller who brought any, else what the launch stored over the
 * server's own. A later caller's are remembered, so that logging in and retrying also mends the watcher.
 */
function variablesFor(
  { vault, host, forges }: Ports,
  delivery: Delivery,
  names: string[],
  stored: Variables,
  given?: Variables,
) {
  const allowed = [...commonVariables, ...forgeVariables(forges), ...names];
  const held = vault.get(delivery.rootId) ?? { ...pickVariables(host.env, allowed), ...stored };
  if (!given) return held;
  // A forge's variables are replaced as a set: a stale token must not outlive the logout that removed it.
  const stale = Object.keys(pickVariables(held, forgeVariables(forges)));
  const env = {
    ...Object.fromEntries(Object.entries(held).filter(([name]) => !stale.includes(name))),
    ...pickVariables(given, allowed),
  };
  vault.set(delivery.rootId, env);
  return env;
}

/** All that work on one delivery needs. `current` reads it afresh, and `change` rewrites it in a transaction. */
export const deliveryContext = Effect.fnUntraced(function* (ports: Ports, deliveryId: string, given?: Variables) {
  const { store, repositories, forges, clock } = ports;
  const first = yield* rule(() => findDelivery(store.read, { deliveryId }));
  const project = yield* rule(() => findProject(store.read, first.projectId));
  const latest = lineageRuns(store.read, first).findLast(({ purpose }) => purpose === "work");
  if (!latest) return yield* Effect.die(new Error(`${first.id} was stored without a run`));
  const whole = store.read.runs.frozen(latest.id);
  const member = whole.members.find((one) => one.repository.id === first.repositoryId);
  const frozen = member ? frozenFor(whole, member) : whole;
  // One that has left the project still has its history.
  const repository = project.repositories.find(({ id }) => id === first.repositoryId) ?? frozen.repository;
  const env = variablesFor(ports, first, latest.variables, frozen.env, given);
  const history = repositories.history(repository, {
    ...gitVariables(env),
    ...pickVariables(env, forgeVariables(forges)),
  });
  const current = () => store.read.deliveries.get(first.id) ?? first;
  const change = (edit: (delivery: Delivery) => Delivery) =>
    transact(store, (tx) => saveDelivery(tx, edit(current()), clock.now()));
  return {
    ports,
    project,
    repository,
    /** Of the latest run that did work. */
    frozen,
    env,
    /** The id of the findings that the person behind this move lets be pushed. */
    allowedSecrets: undefined as string | undefined,
    history,
    current,
    change,
    warn: (code: string, message: string) => change((delivery) => withWarning(delivery, { code, message })),
    /** The head, which every state that allows the caller's move has. */
    head: rule(
      () => current().head ?? refuse("stale_decision", `${first.id} has no commit. Discard it, or resume its run.`),
    ),
    /** Its remotes, and its place on a forge, by the settings as they are now. */
    locate: () => locateForge(ports, history, settingsFor(store.read, current()), env),
    pulls: (place: Parameters<typeof forgeClient>[1]) => forgeClient(ports, place, env),
  };
});

export type DeliveryContext = Effect.Success<ReturnType<typeof deliveryContext>>;
