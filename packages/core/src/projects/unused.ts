import { refuse } from "../errors.ts";
import { sharedIn } from "../settings/repository-layer.ts";
import type { Reader } from "../storage/store.ts";
import { primaryOf, type Project } from "./project.ts";

function holdsWork(reader: Reader, { id, repositories }: Project) {
  const records = [
    repositories.slice(1),
    reader.specs.page(id, { limit: 1 }),
    reader.deliveries.page(id, { undecided: false, limit: 1 }),
    reader.writings.latest(id, { all: true, limit: 1 }),
    reader.missions.search(id, { text: "", offset: 0, limit: 1 }),
    reader.autopilots.latest(id, 1),
    reader.attachments.of(id),
    reader.profiles.of(id),
    reader.customAgents.of(id),
    reader.mcpChecks.of(id),
  ];
  return records.some((some) => some.length > 0);
}

/** Any command in a repository makes it a project. That gives way to another project only if nothing is lost with it. */
export function refuseDissolving(reader: Reader, project: Project, path: string) {
  const taken = (rest: string) =>
    refuse("repository_in_use", `${path} belongs to the project "${project.name}", which ${rest}`);
  if (holdsWork(reader, project) || reader.connections.all().some(({ projectId }) => projectId === project.id))
    return taken("is in use. Add another clone of it.");
  const [setting] = sharedIn(reader.settings.get(project.id));
  return setting === undefined
    ? undefined
    : taken(`has its own ${setting}. Run \`railyard config unset ${setting}\` in ${primaryOf(project).path} first.`);
}
