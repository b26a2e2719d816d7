import { type ErrorCode, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { projectSettings } from "../settings/resolve.ts";
import type { Spec } from "../specs/spec.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { nextRail, type Rail, type RailView } from "./rail.ts";

/** A project's rails, each with what holds it. */
export function viewRails(reader: Reader, projectId: string): RailView[] {
  // Of the deliveries of work in several repositories, the first stands for all.
  const undecided = reader.deliveries.undecided(projectId).toReversed();
  const deliveries = new Map(undecided.map((delivery) => [delivery.railIndex, delivery]));
  return reader.rails.of(projectId).map((rail) => {
    const delivery = deliveries.get(rail.railIndex);
    if (delivery)
      return {
        ...rail,
        deliveryId: delivery.id,
        availability: delivery.decision === "building" ? "busy" : "pending_decision",
      };
    const reviewing = rail.specIds.some((id) => reader.specs.get(projectId, id)?.status === "on_review");
    return { ...rail, deliveryId: null, availability: reviewing ? "on_review" : "free" };
  });
}

export const findRail = (reader: Reader, projectId: string, railIndex: number) =>
  viewRails(reader, projectId).find((rail) => rail.railIndex === railIndex) ??
  refuse("rail_not_found", `The project has no rail ${railIndex}. List its rails, or create one.`);

export const railLimitOf = (reader: Reader, projectId: string) => projectSettings(reader, projectId).railLimit;

export function saveRail(
  tx: Transaction,
  { projectId, railIndex, name, provider, profile, specIds }: Rail,
  now: string,
) {
  tx.rails.put({ projectId, railIndex, name, provider, profile, specIds });
  tx.events.append(event("rail.updated", now, { projectId }, { railIndex }));
}

/** A spec that someone has lined up on the rail, other than these. */
export const otherLinedUp = (reader: Reader, rail: Rail, specIds: readonly number[]) =>
  rail.specIds.find((id) => !specIds.includes(id) && reader.specs.get(rail.projectId, id)?.ownerRunId === null);

/** The lowest rail that nothing holds and on which nobody has lined up other work, else a new one. */
export function freeRail(reader: Reader, projectId: string, specIds: readonly number[]) {
  const rails = viewRails(reader, projectId);
  return (
    rails.find((rail) => rail.deliveryId === null && otherLinedUp(reader, rail, specIds) === undefined) ??
    nextRail(projectId, rails, railLimitOf(reader, projectId))
  );
}

/** For a spec that is in an undecided delivery. */
export function refuseUndecided(reader: Reader, { projectId, id }: Pick<Spec, "projectId" | "id">, code: ErrorCode) {
  const holder = reader.deliveries.undecided(projectId).find(({ specIds }) => specIds.includes(id));
  return holder && refuse(code, `#${id} is in the delivery on rail ${holder.railIndex}. Decide on that first.`);
}
