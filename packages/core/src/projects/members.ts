import { refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { asDelivered } from "../joint/shares.ts";
import { partsOf } from "../joint/siblings.ts";
import { specNumbers } from "../specs/spec.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { MAX_REPOSITORIES, primaryOf, type Project, type Repository } from "./project.ts";

const PAGE = 500;

/** Some file systems ignore case, and a name becomes a folder. */
const isTaken = (others: readonly Repository[], name: string) =>
  others.some((other) => other.name.toLowerCase() === name.toLowerCase());

/** Its folder's name, as far as that can be one, and made unlike the others'. */
export function nameFor(path: string, others: readonly Repository[]) {
  const folder = path.split(/[\\/]/).at(-1) ?? "";
  const stem =
    folder
      .replace(/[^\w.-]+/g, "-")
      .replace(/^[_.-]+/, "")
      .slice(0, 56) || "repository";
  let name = stem;
  for (let number = 2; isTaken(others, name); number++) name = `${stem}-${number}`;
  return name;
}

export const refuseName = (others: readonly Repository[], name: string) =>
  isTaken(others, name)
    ? refuse("name_taken", `The project has a repository called ${name}. Choose another name.`)
    : undefined;

export function refuseJoining({ repositories }: Project, { path, name }: Repository) {
  if (repositories.length >= MAX_REPOSITORIES)
    return refuse("invalid_request", `A project has at most ${MAX_REPOSITORIES} repositories. Remove one first.`);
  const nested = repositories.find((other) => path.startsWith(`${other.path}/`) || other.path.startsWith(`${path}/`));
  return nested
    ? refuse(
        "repository_in_use",
        `Of ${path} and ${nested.path}, one lies inside the other. Add a checkout that lies apart.`,
      )
    : refuseName(repositories, name);
}

function openSpecsIn(reader: Reader, projectId: string, repositoryId: string) {
  const ids: number[] = [];
  for (let after: number | undefined = 0; after !== undefined;) {
    const page = reader.specs.page(projectId, { after, limit: PAGE });
    for (const { id, status, repositoryIds } of page)
      if (status !== "done" && status !== "cancelled" && repositoryIds.includes(repositoryId)) ids.push(id);
    after = page[PAGE - 1]?.id;
  }
  return ids;
}

/** Undecided work has frozen the repository's name and path, and so have the commands that reach into it. */
export function refuseBusy(reader: Reader, project: Project, { id, name }: Repository) {
  const delivery = reader.deliveries
    .undecided(project.id)
    .find((one) => [one, ...partsOf(reader, one)].some(({ repositoryId }) => repositoryId === id));
  return delivery && refuse("repository_in_use", `${delivery.id} has work in ${name}. Decide on that first.`);
}

export function refuseLeaving(reader: Reader, project: Project, repository: Repository) {
  const { id, name } = repository;
  if (id === primaryOf(project).id)
    return refuse("repository_in_use", `${name} is the project's primary repository, which stays. Remove another.`);
  const specs = openSpecsIn(reader, project.id, id);
  if (specs.length > 0)
    return refuse(
      "repository_in_use",
      `${name} is named by ${specNumbers(specs.slice(0, 20))}. Finish or cancel those specs, or take it off them.`,
    );
  const run = reader.runs
    .withWorktree()
    .flatMap(asDelivered)
    .find(({ repositoryId }) => repositoryId === id);
  return (
    refuseBusy(reader, project, repository) ??
    (run && refuse("repository_in_use", `${run.id} still has a worktree of ${name}. Run \`railyard clean\` first.`))
  );
}

export function saveRepositories(tx: Transaction, project: Project, repositories: Repository[], now: string) {
  tx.projects.put({ ...project, repositories });
  tx.events.append(event("project.updated", now, { projectId: project.id }));
  return { ...project, repositories };
}
