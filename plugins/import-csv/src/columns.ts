import { keyword } from "railyard/plugin";

/** For each thing that a column can hold, its names. Where one is wanted and a sheet has several, the first counts. */
const NAMES = {
  title: "Title, Summary, Task name, Card name, Name, Subject, Task, Spec, Story, User story, Feature, Item",
  key: "Issue key, Work item key, Key, ID, Issue ID, Work item ID, Task ID, Ticket ID, Number, No, Nr, #",
  description: "Description, Body, Details, Notes, Card description",
  criteria: "Acceptance criteria, Custom field (Acceptance criteria), Criteria, Definition of done",
  status: "Status, State",
  priority: "Priority, Prio",
  labels: "Labels, Label, Tags, Tag",
  needs:
    "Needs, Prerequisites, Depends on, Dependencies, Blocked by, Blocked by (Dependencies), Predecessors, Inward issue link (Blocks), Inward work item link (Blocks)",
  blocks: "Blocks, Blocking, Outward issue link (Blocks), Outward work item link (Blocks)",
  parent: "Parent key, Parent, Parent issue, Parent ID, Epic link, Custom field (Epic link)",
  repositories: "Repositories",
  created: "Created, Created at",
  updated: "Updated, Updated at",
};

export type Role = keyof typeof NAMES;

export const nameKey = (name: string) => (name.trim() === "#" ? "#" : keyword(name));

const ROLES = new Map(
  (Object.entries(NAMES) as [Role, string][]).flatMap(([role, names]) =>
    names.split(", ").map((name, rank) => [nameKey(name), { role, rank }]),
  ),
);

export const roleOf = (name: string) => ROLES.get(nameKey(name));

/** The places of the columns that have this role, the best name first. */
export const placesOf = (header: readonly string[], role: Role) =>
  header
    .flatMap((name, place) => (roleOf(name)?.role === role ? { place, rank: roleOf(name)?.rank ?? 0 } : []))
    .toSorted((a, b) => a.rank - b.rank)
    .map(({ place }) => place);

/** Before the name of a field that a spec was imported with, so that it is never taken for one of the spec's own. */
export const KEPT = "Imported: ";
