import { isRefusal, refuse } from "../errors.ts";
import type { Project } from "../projects/project.ts";
import { refuseUndecided, saveRail, viewRails } from "../rails/yard.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { addSpec, childrenOf, needsIn, saveSpec } from "./backlog.ts";
import { refusePrerequisites } from "./prerequisites.ts";
import { specNumbers, type Spec, type SpecDraft } from "./spec.ts";

export interface Child extends Pick<SpecDraft, "title" | "description" | "criteria"> {
  /** The places, from 1, of the children that must be done first. */
  needs: readonly number[];
}

/** The places of the children, each after those that it needs, and otherwise as given. Any in a circle are left out. */
export function buildOrder(children: readonly Pick<Child, "needs">[]) {
  const order: number[] = [];
  const isNext = ({ needs }: Pick<Child, "needs">, index: number) =>
    !order.includes(index + 1) && needs.every((place) => order.includes(place));
  for (let next; (next = children.findIndex(isNext)) >= 0;) order.push(next + 1);
  return order;
}

export function refuseUnsplittable(reader: Reader, { id, projectId, status, childIds }: Spec) {
  if (childIds.length > 0)
    return refuse(
      "spec_split",
      `#${id} has been split into ${specNumbers(childIds)}. Split one of them, or undo that.`,
    );
  const undecided = refuseUndecided(reader, { projectId, id }, "tickets_in_flight");
  if (undecided) return undecided;
  return status === "todo" || status === "draft"
    ? undefined
    : refuse("invalid_spec", `#${id} is ${status}. Set it back to todo to split it.`);
}

function takeOffRails(tx: Transaction, projectId: string, ids: readonly number[], now: string) {
  for (const rail of viewRails(tx, projectId))
    if (rail.deliveryId === null && rail.specIds.some((id) => ids.includes(id)))
      saveRail(tx, { ...rail, specIds: rail.specIds.filter((id) => !ids.includes(id)) }, now);
}

const replacing = (ids: readonly number[], old: readonly number[], by: readonly number[]) => [
  ...new Set(ids.flatMap((id) => (old.includes(id) ? by : id))),
];

/** The children are numbered in an order in which they can be built. They take the parent's place among prerequisites. */
export function split(tx: Transaction, project: Project, parent: Spec, children: readonly Child[], now: string) {
  const refusal = refuseUnsplittable(tx, parent);
  if (refusal) return refusal;
  const { id: parentId, status, priority, labels, repositoryIds, attachmentIds } = parent;
  const inherited = { parentId, status, priority, labels, repositoryIds, attachmentIds };
  const ids = new Map<number, number>();
  for (const place of buildOrder(children)) {
    const { needs, ...text } = children[place - 1] as Child;
    const prerequisites = [...parent.prerequisites, ...needs.flatMap((other) => ids.get(other) ?? [])];
    const child = addSpec(tx, project, { ...text, ...inherited, prerequisites }, now);
    if (isRefusal(child)) return child;
    ids.set(place, child.id);
  }
  const childIds = [...ids.values()];
  for (const waiting of tx.specs.waitingFor(project.id, [parentId]))
    saveSpec(tx, { ...waiting, prerequisites: replacing(waiting.prerequisites, [parentId], childIds) }, now);
  takeOffRails(tx, project.id, [parentId], now);
  return saveSpec(tx, { ...parent, childIds }, now);
}

const holdsWork = (reader: Reader, child: Spec) =>
  child.status !== "cancelled" &&
  (child.updatedAt !== child.createdAt ||
    child.ownerRunId !== null ||
    reader.addenda.of(child.projectId, child.id).length > 0);

/** Cancels the children that nobody has touched, and deletes nothing. With `keep`, the others go on as specs of their own. */
export function undoSplit(tx: Transaction, parent: Spec, keep: boolean, now: string) {
  const { id, projectId, childIds } = parent;
  if (childIds.length === 0) return refuse("spec_not_split", `#${id} has not been split, so there is nothing to undo.`);
  const children = childrenOf(tx, parent);
  const kept = children.filter((child) => holdsWork(tx, child)).map((child) => child.id);
  if (kept.length > 0 && !keep)
    return refuse(
      "split_has_work",
      `${specNumbers(kept)} changed or ran after the split. To keep that work, run \`railyard spec unsplit ${id} --keep\`.`,
      { specIds: kept },
    );

  const cancelled = childIds.filter((one) => !kept.includes(one));
  const outsiders = tx.specs.waitingFor(projectId, childIds).filter((one) => ![id, ...childIds].includes(one.id));
  const withoutCancelled = (spec: Spec) => replacing(spec.prerequisites, cancelled, []);
  const status = parent.status === "draft" ? "draft" : "todo";
  const whole = saveSpec(tx, { ...parent, childIds: [], status }, now);
  for (const child of children) {
    const fate = kept.includes(child.id)
      ? { prerequisites: withoutCancelled(child) }
      : { status: "cancelled" as const };
    saveSpec(tx, { ...child, ...fate, parentId: null }, now);
  }
  for (const outsider of outsiders) {
    const closesCircle = refusePrerequisites(needsIn(tx, projectId), outsider.id, [id]) !== undefined;
    saveSpec(
      tx,
      { ...outsider, prerequisites: replacing(outsider.prerequisites, cancelled, closesCircle ? [] : [id]) },
      now,
    );
  }
  takeOffRails(tx, projectId, cancelled, now);
  return { spec: whole, cancelled, kept };
}
