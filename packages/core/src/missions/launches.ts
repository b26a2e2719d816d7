import { isRefusal, refuse } from "../errors.ts";
import { type OnAdmitted, refuseInFlight } from "../launch/admit.ts";
import { findPublished } from "../loops/library.ts";
import type { Caller } from "../operations/operation.ts";
import type { Ports } from "../ports.ts";
import { findProvider } from "../providers/lookup.ts";
import { refusePendingDecision } from "../rails/rail.ts";
import { findRail, otherLinedUp, refuseUndecided } from "../rails/yard.ts";
import type { Run } from "../runs/run.ts";
import { findSpec } from "../specs/backlog.ts";
import type { Spec } from "../specs/spec.ts";
import { refuseUnready } from "../specs/status.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import type { EntryOf, LaunchWish } from "./mission.ts";
import { post } from "./record.ts";

/** What a launch names and the project lacks. */
export function refuseUnknown(
  reader: Reader,
  { providers }: Pick<Ports, "providers">,
  projectId: string,
  wish: LaunchWish,
) {
  const { specIds, railIndex, loopId, provider } = wish;
  return [
    ...specIds.map((id) => findSpec(reader, projectId, id)),
    railIndex !== undefined && findRail(reader, projectId, railIndex),
    loopId !== undefined && findPublished(reader, loopId),
    provider !== undefined && findProvider(providers, provider),
  ].find(isRefusal);
}

/** A card may be old, and must not pay for work that has been done since. */
const refuseDone = ({ id, status }: Spec) =>
  status === "done" || status === "cancelled"
    ? refuse("invalid_spec", `#${id} is ${status}. Set it back to todo to launch it.`)
    : undefined;

/** What holds its specs or its rail at the moment. */
export function refuseTaken(reader: Reader, projectId: string, { specIds, railIndex }: LaunchWish) {
  const inFlight = refuseInFlight(
    reader.runs.unfinished(),
    specIds.map((id) => ({ id, projectId })),
  );
  const unready = specIds
    .flatMap((id) => reader.specs.get(projectId, id) ?? [])
    .flatMap((spec) => [
      refuseUnready(spec),
      inFlight,
      refuseUndecided(reader, spec, "pr_decision_pending"),
      refuseDone(spec),
    ]);
  const ofSpecs = unready.find(isRefusal);
  const rail = railIndex === undefined ? undefined : findRail(reader, projectId, railIndex);
  if (ofSpecs || !rail || isRefusal(rail)) return ofSpecs;
  const other = otherLinedUp(reader, rail, specIds);
  return (
    refusePendingDecision(rail) ??
    (other === undefined
      ? undefined
      : refuse("pr_decision_pending", `Spec ${other} is lined up on rail ${railIndex}. Use another rail.`))
  );
}

/** Makes a card follow these runs. It belongs in the transaction that admits them. */
export function follow(tx: Transaction, card: EntryOf<"launch">, runs: readonly Run[], now: string) {
  const rootIds = [...new Set(runs.map(({ deliveryId }) => deliveryId))];
  return post(tx, { ...card, state: "launched", rootIds }, now);
}

/** What a mission's assistant launches by itself gets a card too. */
export const followOwnLaunch =
  ({ clock, ids }: Pick<Ports, "clock" | "ids">) =>
  ({ agent }: Caller): OnAdmitted =>
  (tx, runs) => {
    if (!agent?.mission) return undefined;
    const card = {
      kind: "launch",
      id: ids.next("card"),
      missionId: agent.mission.id,
      at: clock.now(),
      text: "",
    } as const;
    const wish = { specIds: runs.flatMap(({ specIds }) => specIds) };
    follow(tx, { ...card, state: "launched", wish, rootIds: [] }, runs, clock.now());
    return undefined;
  };
