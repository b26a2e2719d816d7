import type { ConnectionContext, Connector } from "../connections/connector.ts";
import type { Issue, IssueAddress, IssueStatus } from "./issue.ts";

export interface IssuePage {
  /** Only those that are wanted become specs. */
  issues: (Issue & { isWanted: boolean })[];
  next: string | null;
}

export interface NewIssue extends Pick<Issue, "title" | "body" | "labels" | "priority"> {
  marker: string;
}

export interface IssueEdit extends Partial<Pick<Issue, "title" | "body" | "priority">> {
  addLabels: string[];
  removeLabels: string[];
}

/** One step that an issue can take from where it is. */
export interface Transition extends Pick<Issue, "status" | "statusName"> {
  id: string;
}

/** A service that hosts issues. It makes the calls, and Railyard decides which to make, and when. */
export interface Tracker<Config = unknown> extends Connector<Config> {
  /** Names the server in which ids are unique. Links outlast a connection by this. */
  place(config: Config): string;
  /** Whether a new spec becomes an issue without being asked. */
  createsIssues(config: Config): boolean;
  /** All that changed since then, wanted or not, the latest first. Without `since`, the open ones. `page` is a `next`. */
  list(query: { since: string | null; page: string | null }, context: ConnectionContext<Config>): Promise<IssuePage>;
  /** As it is now, and not as an index has it. Null if it is gone. */
  get(issue: IssueAddress, context: ConnectionContext<Config>): Promise<Issue | null>;
  create(issue: NewIssue, context: ConnectionContext<Config>): Promise<IssueAddress>;
  edit(issue: Issue, edit: IssueEdit, context: ConnectionContext<Config>): Promise<void>;
  /** How a body reads once it is stored, for a service that does not keep Markdown. */
  asStored?(body: string, config: Config): Promise<string>;
  /** The name of the status that stands for each of Railyard's, where the issue's workflow has one. */
  statusNames(issue: Issue, context: ConnectionContext<Config>): Promise<Partial<Record<IssueStatus, string>>>;
  transitions(issue: Issue, context: ConnectionContext<Config>): Promise<Transition[]>;
  /** The step's `status` is the one that is meant, where one name stands for two. */
  move(issue: Issue, step: Transition, context: ConnectionContext<Config>): Promise<void>;
  comment(
    issue: IssueAddress,
    note: { body: string; marker: string },
    context: ConnectionContext<Config>,
  ): Promise<void>;
  hasComment(issue: IssueAddress, marker: string, context: ConnectionContext<Config>): Promise<boolean>;
}
