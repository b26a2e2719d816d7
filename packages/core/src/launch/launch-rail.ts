import * as Effect from "effect/Effect";
import type { z } from "zod";
import { saveDelivery } from "../delivery/record.ts";
import { isRefusal, refuse } from "../errors.ts";
import { openSiblings } from "../joint/siblings.ts";
import type { Caller } from "../operations/operation.ts";
import { rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import { refuseOverCap, refusePendingDecision } from "../rails/rail.ts";
import { findRail, saveRail } from "../rails/yard.ts";
import type { Run } from "../runs/run.ts";
import { findSpec } from "../specs/backlog.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { admit, neverStarted, type OnAdmitted, originOf, refuseInFlight } from "./admit.ts";
import { continueDelivery } from "./continue.ts";
import { dispatch } from "./dispatch.ts";
import type { launchOperations } from "./operations.ts";
import { prepareIn, refuseNarrower, repositoriesFor } from "./scope.ts";

const sameSpecs = (a: readonly number[], b: readonly number[]) =>
  a.length === b.length && a.every((id) => b.includes(id));

/** Runs a rail's specs in turn as one delivery, or revises the delivery that holds it. */
export const launchRail = Effect.fnUntraced(function* (
  ports: Ports,
  request: z.output<typeof launchOperations.launchRail.input>,
  caller: Caller,
  onAdmitted: OnAdmitted,
) {
  const { store, clock } = ports;
  const { projectId, railIndex, mode, specIds, repositoryIds, revisionOfDeliveryId, revisionNote, ...given } = request;
  const project = yield* rule(() => findProject(store.read, projectId));
  const stored = yield* rule(() => findRail(store.read, projectId, railIndex));
  const rail = { ...stored, specIds: [...new Set(specIds ?? stored.specIds)] };
  yield* rule(() => refuseOverCap(rail.specIds.length));
  for (const id of rail.specIds) yield* rule(() => findSpec(store.read, projectId, id));
  const options = {
    ...given,
    loopId: given.loopId ?? mode,
    provider: given.provider ?? rail.provider ?? undefined,
  };
  const launched = ([first, ...rest]: [Run, ...Run[]]) => ({
    loopRunIds: [first, ...rest].map(({ id }) => id),
    railIndex,
    mode: mode ?? first.loop,
    isolated: true as const,
    deliveryId: first.deliveryId,
  });

  // The same specs on a rail whose pull request is open make a new generation of it, as does a revision.
  const held = rail.deliveryId === null ? undefined : store.read.deliveries.get(rail.deliveryId);
  const matches = held !== undefined && sameSpecs(held.specIds, rail.specIds);
  const relaunch = matches && (held.decision === "pr_draft" || held.decision === "pr_ready");
  if (revisionOfDeliveryId !== undefined) {
    if (!revisionNote)
      return yield* Effect.fail(refuse("revision_note_required", "A revision needs a note. Say what should change."));
    if (!matches || held.id !== revisionOfDeliveryId)
      return yield* Effect.fail(
        refuse(
          "invalid_revision_target",
          `Name the delivery that holds rail ${railIndex}, with exactly its specs on the rail.`,
        ),
      );
  }
  const sameTarget = options.targetPrNumber === undefined || options.targetPrNumber === held?.pullRequest?.number;
  if (held && (revisionOfDeliveryId !== undefined || (relaunch && sameTarget))) {
    const { followUp, ...rest } = { ...options, loopId: undefined, targetPrNumber: undefined };
    const brief = { note: revisionNote, followUp };
    return launched(
      yield* continueDelivery(ports, {
        projectId,
        deliveryId: held.id,
        kind: "revision",
        brief,
        options: rest,
        caller,
      }),
    );
  }

  const guard = (reader: Reader) => {
    const now = findRail(reader, projectId, railIndex);
    if (isRefusal(now)) return now;
    const specs = rail.specIds.flatMap((id) => reader.specs.get(projectId, id) ?? []);
    if (specs.length === 0) return refuse("rail_empty", `Rail ${railIndex} has no specs. Give it some first.`);
    const holder = now.deliveryId === null ? undefined : reader.deliveries.get(now.deliveryId);
    const pending = holder && !holder.lease && neverStarted(reader, holder) ? undefined : refusePendingDecision(now);
    return refuseInFlight(reader.runs.unfinished(), specs) ?? pending ?? { specs, holder, now };
  };
  const { specs } = yield* rule(() => guard(store.read));
  const needed = specs.flatMap((spec) => spec.repositoryIds);
  yield* rule(() => refuseNarrower(project, needed, repositoryIds));
  if (mode === "loop" && given.loopId === undefined)
    return yield* Effect.fail(refuse("invalid_request", 'The mode "loop" needs a loopId.'));

  const all = yield* rule(() => repositoriesFor(project, [...needed, ...(repositoryIds ?? [])]));
  const profile = given.profile ?? rail.profile ?? undefined;
  const prepared = yield* prepareIn(ports, project, all, { ...options, profile });
  const admitOne = (tx: Transaction) => {
    // Another launch may have won while this one was being prepared.
    const still = guard(tx);
    if (isRefusal(still)) return still;
    if (specIds) saveRail(tx, { ...still.now, specIds: rail.specIds }, clock.now());
    for (const holder of still.holder ? [still.holder, ...openSiblings(tx, still.holder)] : [])
      saveDelivery(tx, { ...holder, decision: "discarded" }, clock.now());
    const runs = admit(tx, ports, { project, railIndex, origin: originOf(options), specs: still.specs, prepared });
    return isRefusal(runs) ? runs : (onAdmitted(tx, runs) ?? runs);
  };
  return launched(yield* dispatch(ports, admitOne, () => prepared.env));
});
