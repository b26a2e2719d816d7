import type { Connection } from "../connections/connection.ts";
import type { ConnectionContext, ServiceError } from "../connections/connector.ts";
import { describeIssues } from "../errors.ts";
import type { Ports } from "../ports.ts";
import type { Reader } from "../storage/store.ts";
import { type Issue, type IssueAddress, issueSchema } from "./issue.ts";
import type { Tracker } from "./tracker.ts";

/** A project's tracker, as one connection has it. */
export interface Tracked {
  tracker: Tracker;
  connection: Connection;
  projectId: string;
  place: string;
  createsIssues: boolean;
}

/** The same, within one call of the outbox. */
export interface Session extends Tracked {
  ports: Ports;
  context: ConnectionContext<unknown>;
}

export const tracked = (tracker: Tracker, connection: Connection, config: unknown): Tracked => ({
  tracker,
  connection,
  projectId: connection.projectId ?? "",
  place: `${tracker.id} ${tracker.place(config)}`,
  createsIssues: tracker.createsIssues(config),
});

export const linkOf = (reader: Reader, { projectId, place }: Pick<Tracked, "projectId" | "place">, specId: number) =>
  reader.links.ofSpec(projectId, specId).find((link) => link.place === place);

export const finalError = (message: string): ServiceError =>
  Object.assign(new Error(message), { kind: "final" as const });

export function checked(issue: Issue) {
  const parsed = issueSchema.safeParse(issue);
  if (!parsed.success)
    throw finalError(`Its plugin gave an issue that cannot be used. ${describeIssues(parsed.error)}.`);
  return parsed.data;
}

export async function fetchIssue({ tracker, context }: Session, { id, key }: IssueAddress) {
  const issue = await tracker.get({ id, key }, context);
  return issue && checked(issue);
}

/** Straight after a write, it can only be missing for a moment. */
export async function fetchAgain(session: Session, address: IssueAddress) {
  const issue = await fetchIssue(session, address);
  if (!issue) throw new Error(`${address.key} could not be read again.`);
  return issue;
}
