import { viewDelivery } from "../delivery/view.ts";
import { isRefusal, refuse } from "../errors.ts";
import { findSpec } from "../specs/backlog.ts";
import { summarize } from "../specs/prerequisites.ts";
import type { Spec } from "../specs/spec.ts";
import { refuseParent } from "../specs/status.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import type { BoardRail } from "./operations.ts";
import { type RailView, refuseOverCap, refusePendingDecision } from "./rail.ts";
import { findRail, refuseUndecided, saveRail, viewRails } from "./yard.ts";

const isWaiting = ({ status }: Spec) => status === "todo" || status === "draft";

const specsOf = (reader: Reader, projectId: string, ids: readonly number[]) =>
  ids.flatMap((id) => reader.specs.get(projectId, id) ?? []);

/** A rail keeps the specs of its last launch. Those that have since been done or gone elsewhere are not lined up. */
const linedUpOn = (reader: Reader, { projectId, specIds }: RailView) =>
  specsOf(reader, projectId, specIds).filter(isWaiting);

export function boardRail(reader: Reader, rail: RailView): BoardRail {
  const delivery = rail.deliveryId === null ? undefined : reader.deliveries.get(rail.deliveryId);
  const specs = delivery ? specsOf(reader, rail.projectId, delivery.specIds) : linedUpOn(reader, rail);
  return {
    ...rail,
    specs: specs.map((spec) => summarize(reader, rail.projectId, spec)),
    delivery: delivery ? viewDelivery(reader, delivery) : null,
  };
}

const refuseHeld = (rail: RailView) =>
  rail.availability === "busy"
    ? refuse("rail_active", `Rail ${rail.railIndex} is running. Use another rail.`)
    : refusePendingDecision(rail);

interface Assignment {
  projectId: string;
  specId: number;
  railIndex: number | null;
  before?: number;
}

/** One transaction for both rails, so that two people who line up specs at once lose none. */
export function assignSpec(tx: Transaction, { projectId, specId, railIndex, before }: Assignment, now: string) {
  const spec = findSpec(tx, projectId, specId);
  if (isRefusal(spec)) return spec;
  const target = railIndex === null ? null : findRail(tx, projectId, railIndex);
  if (isRefusal(target)) return target;
  if (target) {
    const undecided = refuseUndecided(tx, spec, "tickets_in_flight");
    if (undecided) return undecided;
    if (!isWaiting(spec))
      return refuse("invalid_spec", `#${specId} is ${spec.status}. Set it back to todo to run it again.`);
    const others = linedUpOn(tx, target).flatMap(({ id }) => (id === specId ? [] : id));
    const refusal = refuseParent(spec) ?? refuseHeld(target) ?? refuseOverCap(others.length + 1);
    if (refusal) return refusal;
    const place = before !== undefined && others.includes(before) ? others.indexOf(before) : others.length;
    saveRail(tx, { ...target, specIds: others.toSpliced(place, 0, specId) }, now);
  }
  for (const rail of viewRails(tx, projectId))
    if (rail.railIndex !== railIndex && rail.deliveryId === null && rail.specIds.includes(specId))
      saveRail(tx, { ...rail, specIds: rail.specIds.filter((id) => id !== specId) }, now);
  return { rails: viewRails(tx, projectId) };
}
