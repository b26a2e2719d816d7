import { findAttachments } from "../attachments/lookup.ts";
import { isRefusal, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { givenFields } from "../operations/given.ts";
import { primaryOf, type Project, repositoryCalled } from "../projects/project.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { refusePrerequisites } from "./prerequisites.ts";
import { numberCriteria, refuseOverlong, type Spec, type SpecDraft } from "./spec.ts";
import { refuseParent, statusOfParent } from "./status.ts";

export const findSpec = (reader: Reader, projectId: string, specId: number) =>
  reader.specs.get(projectId, specId) ??
  refuse("spec_not_found", `There is no spec ${specId} in this project. \`railyard specs\` lists them.`);

export const childrenOf = (reader: Reader, { projectId, childIds }: Spec) =>
  childIds.flatMap((id) => reader.specs.get(projectId, id) ?? []);

/** What each spec waits for. One that was split is not done before its children are. */
export const needsIn = (reader: Reader, projectId: string) => (id: number) => {
  const spec = reader.specs.get(projectId, id);
  return spec && { prerequisites: [...spec.prerequisites, ...spec.childIds] };
};

function refuseForeignRepositories(project: Project, repositoryIds: readonly string[] = []) {
  const foreign = repositoryIds.find((id) => !repositoryCalled(project, id));
  return foreign === undefined
    ? undefined
    : refuse("invalid_spec", `The project has no repository ${foreign}. Add it to the project first.`);
}

/** A spec is given ids or names, and keeps ids, in the project's order. */
const idsOf = (project: Project, given: readonly string[] = [primaryOf(project).id]) =>
  project.repositories.filter(({ id, name }) => given.includes(id) || given.includes(name)).map(({ id }) => id);

export function addSpec(
  tx: Transaction,
  project: Project,
  draft: SpecDraft & Partial<Pick<Spec, "status" | "parentId">>,
  now: string,
) {
  const id = tx.specs.lastId(project.id) + 1;
  const prerequisites = [...new Set(draft.prerequisites)];
  const refusal =
    refuseOverlong(draft) ??
    refuseForeignRepositories(project, draft.repositoryIds) ??
    refusePrerequisites(needsIn(tx, project.id), id, prerequisites);
  if (refusal) return refusal;
  const attachments = findAttachments(tx, project.id, draft.attachmentIds);
  if (isRefusal(attachments)) return attachments;
  const spec: Spec = {
    id,
    projectId: project.id,
    title: draft.title,
    description: draft.description ?? "",
    criteria: numberCriteria(draft.criteria ?? []),
    status: draft.status ?? "todo",
    priority: draft.priority ?? "medium",
    labels: draft.labels ?? [],
    prerequisites,
    repositoryIds: idsOf(project, draft.repositoryIds),
    attachmentIds: attachments.map((attachment) => attachment.id),
    parentId: draft.parentId ?? null,
    childIds: [],
    needsReview: false,
    ownerRunId: null,
    createdAt: now,
    updatedAt: now,
  };
  tx.specs.put(spec);
  tx.events.append(event("spec.created", now, { projectId: project.id }, { specId: spec.id }));
  return spec;
}

/** Every change of a spec comes through here, so this is where a parent follows its children. */
export function saveSpec(tx: Transaction, spec: Spec, now: string): Spec {
  const status = spec.childIds.length > 0 ? statusOfParent(childrenOf(tx, spec)) : spec.status;
  const saved = { ...spec, status, updatedAt: now };
  tx.specs.put(saved);
  tx.events.append(event("spec.updated", now, { projectId: spec.projectId }, { specId: spec.id, status }));
  const parent = spec.parentId === null ? undefined : tx.specs.get(spec.projectId, spec.parentId);
  if (parent && parent.status !== statusOfParent(childrenOf(tx, parent))) saveSpec(tx, parent, now);
  return saved;
}

/** Changes the fields that are given. */
export function editSpec(
  tx: Transaction,
  project: Project,
  spec: Spec,
  edit: Partial<SpecDraft> & { status?: Spec["status"] },
  now: string,
) {
  const attachments = findAttachments(tx, project.id, edit.attachmentIds ?? spec.attachmentIds);
  if (isRefusal(attachments)) return attachments;
  const edited = {
    ...spec,
    ...givenFields(edit),
    criteria: edit.criteria ? numberCriteria(edit.criteria, spec.criteria) : spec.criteria,
    prerequisites: [...new Set(edit.prerequisites ?? spec.prerequisites)],
    repositoryIds: edit.repositoryIds ? idsOf(project, edit.repositoryIds) : spec.repositoryIds,
    attachmentIds: attachments.map(({ id }) => id),
  };
  return (
    (edited.status === spec.status ? undefined : refuseParent(spec)) ??
    refuseOverlong(edited) ??
    refuseForeignRepositories(project, edit.repositoryIds) ??
    refusePrerequisites(needsIn(tx, project.id), spec.id, edit.prerequisites ?? []) ??
    saveSpec(tx, edited, now)
  );
}

/** A spec still to do that says what the draft says: running a file again after a failure adds no copy of it. */
export function twinOf(reader: Reader, project: Project, draft: SpecDraft) {
  const content = ({ description = "", criteria = [], priority = "medium", labels = [] }: SpecDraft) =>
    JSON.stringify([description, criteria.map(({ text }) => text), priority, labels]);
  return reader.specs
    .titled(project.id, draft.title)
    .find(
      (spec) =>
        spec.status === "todo" &&
        spec.childIds.length === 0 &&
        spec.repositoryIds.join() === idsOf(project, draft.repositoryIds).join() &&
        content(spec) === content(draft),
    );
}
