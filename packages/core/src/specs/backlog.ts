import { refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { primaryOf, type Project } from "../projects/project.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { refusePrerequisites } from "./prerequisites.ts";
import { numberCriteria, type Spec, type SpecDraft } from "./spec.ts";

export const findSpec = (reader: Reader, projectId: string, specId: number) =>
  reader.specs.get(projectId, specId) ??
  refuse("spec_not_found", `There is no spec ${specId} in this project. \`railyard specs\` lists them.`);

export function refuseForeignRepositories(project: Project, repositoryIds: readonly string[] = []) {
  const foreign = repositoryIds.find((id) => !project.repositories.some((repository) => repository.id === id));
  return foreign === undefined
    ? undefined
    : refuse("invalid_spec", `The project has no repository ${foreign}. Add it to the project first.`);
}

export function addSpec(
  tx: Transaction,
  project: Project,
  draft: SpecDraft & { status?: Spec["status"] },
  now: string,
) {
  const id = tx.specs.lastId(project.id) + 1;
  const prerequisites = [...new Set(draft.prerequisites)];
  const refusal =
    refuseForeignRepositories(project, draft.repositoryIds) ??
    refusePrerequisites((other) => tx.specs.get(project.id, other), id, prerequisites);
  if (refusal) return refusal;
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
    repositoryIds: draft.repositoryIds ?? [primaryOf(project).id],
    needsReview: false,
    ownerRunId: null,
    createdAt: now,
    updatedAt: now,
  };
  tx.specs.put(spec);
  tx.events.append(event("spec.created", now, { projectId: project.id }, { specId: spec.id }));
  return spec;
}

export function saveSpec(tx: Transaction, spec: Spec, now: string) {
  const saved = { ...spec, updatedAt: now };
  tx.specs.put(saved);
  tx.events.append(event("spec.updated", now, { projectId: spec.projectId }, { specId: spec.id, status: spec.status }));
  return saved;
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
        spec.repositoryIds.join() === primaryOf(project).id &&
        content(spec) === content(draft),
    );
}
