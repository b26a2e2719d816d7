import * as Effect from "effect/Effect";
import { isRefusal, refuse } from "../errors.ts";
import { changesIn } from "../events/changes.ts";
import { ownId, runsOf } from "../joint/shares.ts";
import { siblingsOf } from "../joint/siblings.ts";
import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { latestSnapshot } from "../runs/attempt.ts";
import { isAtRest } from "../runs/run.ts";
import { changedFiles } from "./changes.ts";
import { deliveryContext } from "./context.ts";
import type { Delivery } from "./delivery.ts";
import type { Desk } from "./desk.ts";
import type { deliveryOperations } from "./operations.ts";
import { composePacket } from "./packet.ts";
import { findDelivery, lineageRuns, saveDelivery, workOf } from "./record.ts";
import { openRequest } from "./requests.ts";
import { viewDelivery } from "./view.ts";

export const deliveryUseCases = (ports: Ports, desk: Desk): Handlers<typeof deliveryOperations> => {
  const { store } = ports;
  const load = (address: { deliveryId: string; projectId?: string }) => rule(() => findDelivery(store.read, address));
  const view = (delivery: Delivery) => viewDelivery(store.read, delivery);
  const contextOf = (address: { deliveryId: string; projectId: string }) =>
    load(address).pipe(Effect.flatMap(({ id }) => deliveryContext(ports, id)));

  const diffOf = Effect.fnUntraced(function* (
    address: { deliveryId: string; projectId: string },
    since: "base" | "previous",
  ) {
    const { history, current } = yield* contextOf(address);
    const { id, head, baseCommit, supersedesId, decision } = current();
    const snapshot = latestSnapshot(workOf(store.read, id).flatMap((run) => store.read.attempts.of(run.id)))?.ref;
    // While a later generation is being built, its head is still that of the one before.
    const unfinished = decision === "building" || !head ? snapshot : undefined;
    const commit = unfinished ?? head?.commit;
    const previous = since === "previous" ? store.read.deliveries.get(supersedesId ?? "")?.head?.commit : undefined;
    const patch = commit ? yield* promised(() => history.patch(previous ?? baseCommit, commit)) : "";
    return { patch, verified: !unfinished && head?.proof === "verified" };
  });

  const diffOfSnapshot = Effect.fnUntraced(function* (address: { deliveryId: string; projectId: string }, ref: string) {
    const { history, current } = yield* contextOf(address);
    for (const run of runsOf(store.read, current())) {
      const snapshot = store.read.attempts.of(run.id).find((attempt) => attempt.snapshot?.ref === ref)?.snapshot;
      if (snapshot)
        return {
          patch: yield* promised(() => history.patch(run.baseCommit, ownId(run, snapshot.tree))),
          verified: run.verifiedTree !== null && snapshot.tree === store.read.runs.get(run.id)?.verifiedTree,
        };
    }
    return yield* Effect.fail(
      refuse("evidence_not_found", `No run of ${current().id} has that snapshot. Take it from the run.`),
    );
  });

  return {
    listDeliveries: Effect.fnUntraced(function* ({ projectId, ...query }) {
      yield* rule(() => findProject(store.read, projectId));
      const deliveries = store.read.deliveries.page(projectId, query);
      return { deliveries: deliveries.map(view), nextBefore: deliveries[query.limit - 1]?.id ?? null };
    }),

    findDelivery: Effect.fnUntraced(function* (address) {
      const delivery = yield* load(address);
      return {
        ...view(delivery),
        variables: [...new Set(lineageRuns(store.read, delivery).flatMap((run) => run.variables))],
      };
    }),

    getDelivery: (address) => load(address).pipe(Effect.map(view)),

    watchDelivery: Effect.fnUntraced(function* (address) {
      const first = yield* load(address);
      return async function* (signal) {
        for await (const _ of changesIn(store, ({ projectId }) => projectId === first.projectId, signal)) {
          const now = store.read.deliveries.get(first.id) ?? first;
          const runs = runsOf(store.read, now);
          // Runs that are queued behind one that waits for a person are waiting too.
          const quiet =
            [now, ...siblingsOf(store.read, now)].every(({ lease, untidy }) => !lease && !untidy) &&
            (runs.every(isAtRest) || runs.some(({ status }) => status === "waiting"));
          yield view(now);
          if (quiet) return;
        }
      };
    }),

    getPacket: (address) => contextOf(address).pipe(Effect.flatMap(composePacket)),

    getDiff: (address) => diffOf(address, "base"),

    listChanges: ({ since, snapshot, path, ...address }) =>
      (snapshot === undefined ? diffOf(address, since) : diffOfSnapshot(address, snapshot)).pipe(
        Effect.map(({ patch, verified }) => ({ files: changedFiles(patch, path), verified })),
      ),

    decideDelivery: ({ projectId, prDeliveryId: deliveryId, action, expectedDecision: expected, ...rest }, caller) =>
      rest.allowSecrets !== undefined && action !== "create-pr"
        ? Effect.fail(
            refuse("invalid_request", `Secrets can be allowed only for create-pr. Leave that out of ${action}.`),
          )
        : desk.move(action, { projectId, deliveryId, expected, ...rest }, caller).pipe(Effect.map(view)),

    mergePullRequest: (request, caller) => desk.move("merge-pr", request, caller).pipe(Effect.map(view)),

    confirmRequest: Effect.fnUntraced(function* (input, caller) {
      const delivery = yield* load(input);
      const { move, method, whenReady } = yield* rule(() => openRequest(delivery, input.requestId));
      return view(yield* desk.move(move, { ...input, method, whenReady }, caller));
    }),

    declineRequest: ({ requestId, ...address }) =>
      transact(store, (tx) => {
        const delivery = findDelivery(tx, address);
        if (isRefusal(delivery)) return delivery;
        const request = openRequest(delivery, requestId);
        return isRefusal(request) ? request : saveDelivery(tx, { ...delivery, request: null }, ports.clock.now());
      }).pipe(Effect.map(view)),

    checkoutDelivery: ({ projectId, prDeliveryId: deliveryId, env }, caller) =>
      desk.move("checkout", { projectId, deliveryId, env }, caller).pipe(
        Effect.mapError((error) =>
          error.details.reason === "illegal_action"
            ? refuse(
                "checkout_not_deliverable",
                `${deliveryId} is ${String(error.details.current)}, with no commit to check out.`,
              )
            : error,
        ),
        Effect.map(view),
      ),
  };
};
