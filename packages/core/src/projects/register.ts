import { event } from "../events/event.ts";
import { FIRST_RAILS, newRail } from "../rails/rail.ts";
import type { Transaction } from "../storage/store.ts";
import type { Ids } from "../system/host.ts";
import { nameFor } from "./members.ts";
import type { Project, Repository } from "./project.ts";

export function register(
  tx: Transaction,
  ids: Ids,
  { id, name, found }: { id: string; name: string; found: Omit<Repository, "id" | "name"> },
  now: string,
): Project {
  const project = {
    id,
    name,
    repositories: [{ id: ids.next("repo"), name: nameFor(found.path, []), ...found }],
    createdAt: now,
  };
  tx.projects.put(project);
  for (let index = 0; index < FIRST_RAILS; index++) tx.rails.put(newRail(id, index));
  tx.events.append(event("project.added", now, { projectId: id }));
  return project;
}
