import type { Token } from "../access/token.ts";
import type { Attachment } from "../attachments/attachment.ts";
import type { StoryReader, StoryWriter } from "../code/record.ts";
import type { Blueprint } from "../builder/blueprint.ts";
import type { Autopilot } from "../autopilot/autopilot.ts";
import type { Connection, Parcel } from "../connections/connection.ts";
import type { Delivery } from "../delivery/delivery.ts";
import type { OpenSite } from "../errands/open-site.ts";
import type { NewEvent, RailyardEvent } from "../events/event.ts";
import type { Constant } from "../loops/constants.ts";
import type { StoredLoop } from "../loops/definition.ts";
import type { Billing, Call, CallSum } from "../pricing/call.ts";
import type { McpCheck } from "../mcp-servers/health.ts";
import type { Entry, Mission } from "../missions/mission.ts";
import type { AgentVersion, Profile } from "../profiles/profile.ts";
import type { Project } from "../projects/project.ts";
import type { Quota } from "../providers/quota.ts";
import type { Rail } from "../rails/rail.ts";
import type { Repair } from "../recovery/repair.ts";
import type { Attempt } from "../runs/attempt.ts";
import type { Frozen } from "../runs/frozen.ts";
import type { Run } from "../runs/run.ts";
import type { Turn } from "../runs/turn.ts";
import type { SettingsLayer } from "../settings/settings.ts";
import type { Origin } from "../imports/origin.ts";
import type { Addendum } from "../specs/addendum.ts";
import type { Spec, SpecFilter, SpecSummary } from "../specs/spec.ts";
import type { FinishRequest, Message } from "../steering/message.ts";
import type { Link, Sync } from "../trackers/link.ts";
import type { Receipt } from "../verification/receipt.ts";
import type { Writing } from "../writing/writing.ts";
import type { Worker } from "../workers/worker.ts";

/** The calls that began from one time and before another. A null project means all. */
export interface CallRange {
  projectId: string | null;
  from: string;
  to: string;
  billings?: Billing[];
  role?: string;
}

export interface LedgerSummary {
  sums: (CallSum & Pick<Call, "provider" | "model" | "role">)[];
  /** For each project, those of the specs that were worked on which have been merged. */
  mergedSpecIds: Map<string, number[]>;
}

/** Lists are oldest first unless they say otherwise. */
export interface Reader {
  projects: { get(id: string): Project | undefined; all(): Project[] };
  /** A null project means the settings of all projects. */
  settings: { get(projectId: string | null): SettingsLayer };
  specs: {
    get(projectId: string, id: number): Spec | undefined;
    page(projectId: string, query: { status?: Spec["status"]; after?: number; limit: number }): Spec[];
    /** The most urgent first, and among those the oldest. */
    search(
      projectId: string,
      query: SpecFilter & { offset: number; limit: number },
    ): { specs: Omit<SpecSummary, "waitsFor">[]; total: number };
    /** Those that any spec has, in alphabetical order. */
    labels(projectId: string): string[];
    titled(projectId: string, title: string): Spec[];
    withAttachment(projectId: string, attachmentId: string): number[];
    /** Those that have any of these as a prerequisite. */
    waitingFor(projectId: string, ids: readonly number[]): Spec[];
    lastId(projectId: string): number;
  };
  origins: { get(projectId: string, specId: number): Origin | undefined; of(projectId: string): Origin[] };
  attachments: { get(id: string): Attachment | undefined; of(projectId: string): Attachment[] };
  writings: {
    get(id: string): Writing | undefined;
    /** Newest first. Without `all`, only the open ones. */
    latest(projectId: string, query: { specId?: number; all: boolean; limit: number }): Writing[];
    running(): Writing[];
  };
  blueprints: { get(id: string): Blueprint | undefined; all(): Blueprint[] };
  rails: { of(projectId: string): Rail[] };
  addenda: { of(projectId: string, specId: number): Addendum[] };
  deliveries: {
    get(id: string): Delivery | undefined;
    undecided(projectId: string): Delivery[];
    undecidedWithPullRequest(projectId: string): Delivery[];
    /** Newest first. `before` is a delivery's id. */
    page(projectId: string, query: { undecided: boolean; before?: string; limit: number }): Delivery[];
    lineage(rootId: string): Delivery[];
    /** Leased or untidy, in every project. */
    owed(): Delivery[];
  };
  runs: {
    get(id: string): Run | undefined;
    /** Newest first, without parts and those that only verify. `before` is a run's id. */
    page(projectId: string, query: { dismissed: boolean; before?: string; limit: number }): Run[];
    ofDelivery(deliveryId: string): Run[];
    /** Its parallel branches, or the candidates of its race. */
    parts(runId: string): Run[];
    /** Queued, running or waiting, in every project. */
    unfinished(): Run[];
    /** Those of them that are queued or waiting, and how many the others are. */
    notRunning(): Run[];
    countRunning(): number;
    withWorktree(): Run[];
    /** Those on a worker that have not ended, or still have their worktree. */
    heldBy(worker: string): Run[];
    /** How many of a worker's slots are taken. A run that waits, or whose parts are at work, takes none. */
    busyOn(worker: string): number;
    frozen(runId: string): Frozen;
  };
  attempts: { of(runId: string): Attempt[]; get(id: string): Attempt | undefined };
  calls: {
    of(runId: string): Call[];
    get(id: string): Call | undefined;
    running(): Call[];
    /** Newest first. */
    latestCompleted(provider: string, limit: number): Call[];
    /** `after` is a call's id. */
    within(range: CallRange, page?: { after?: string; limit: number }): Call[];
    /** What they count against a budget, in micro-dollars. */
    spent(range: CallRange): number;
    /** When the first one from that time on began. */
    nextStart(from: string): string | undefined;
    /** Of all projects. It is remembered, so ask for the same periods again, change nothing in it, and never ask in a transaction. */
    summary(from: string, to: string): LedgerSummary;
    /** `specIds` is null for calls outside any run. */
    sumsBySpecs(from: string, to: string): (CallSum & { specIds: number[] | null })[];
  };
  autopilots: {
    get(id: string): Autopilot | undefined;
    /** Newest first. */
    latest(projectId: string, limit: number): Autopilot[];
    /** The one that its project started next. */
    after(id: string): Autopilot | undefined;
    /** On or paused, in every project. */
    open(): Autopilot[];
  };
  connections: { get(id: string): Connection | undefined; all(): Connection[] };
  outbox: {
    /** The first pending one of each lane, the soonest due first. */
    heads(connectionId: string, limit: number): Parcel[];
    /** Newest first. */
    latest(connectionId: string, query: { state?: Parcel["state"]; lane?: string; limit: number }): Parcel[];
    count(connectionId: string, states: Parcel["state"][]): number;
  };
  links: {
    of(projectId: string, place: string): Link[];
    ofSpec(projectId: string, specId: number): Link[];
    ofIssue(projectId: string, place: string, issueId: string): Link | undefined;
    /** One whose issue is being created. */
    withMarker(projectId: string, place: string, marker: string): Link | undefined;
    /** Those that have their issue. */
    count(projectId: string, place: string): number;
  };
  syncs: { get(connectionId: string): Sync | undefined };
  loops: { get(id: string): StoredLoop | undefined; all(): StoredLoop[] };
  constants: { all(): Constant[] };
  quotas: { all(): Quota[] };
  /** By name. */
  profiles: { of(projectId: string): Profile[] };
  customAgents: {
    /** Without a version, the latest. */
    get(projectId: string, name: string, version?: number): AgentVersion | undefined;
    /** The latest of each, by name. */
    of(projectId: string): AgentVersion[];
    /** Newest first. */
    versions(projectId: string, name: string): Pick<AgentVersion, "version" | "createdAt">[];
  };
  missions: {
    get(id: string): Mission | undefined;
    /** The exploration of a spec. */
    ofSpec(projectId: string, specId: number): Mission | undefined;
    /** An exploration whose draft lists it. */
    withAttachment(attachmentId: string): Mission | undefined;
    /** The latest first. Every word must be in the title or in an entry. */
    search(projectId: string, query: { text: string; offset: number; limit: number }): Mission[];
  };
  missionEntries: {
    get(id: string): Entry | undefined;
    of(missionId: string): Entry[];
    inState(state: Entry["state"]): Entry[];
  };
  mcpChecks: { of(projectId: string): McpCheck[] };
  sites: { all(): OpenSite[] };
  turns: { of(runId: string): Turn[] };
  messages: { of(runId: string): Message[] };
  finishRequests: { of(runId: string): FinishRequest[] };
  receipts: { of(runId: string): Receipt[]; forTree(tree: string): Receipt[] };
  repairs: { of(runId: string): Repair[]; pending(): Repair[] };
  stories: StoryReader;
  /** Those whose token stands. */
  workers: { get(name: string): Worker | undefined; all(): Worker[] };
  tokens: { get(id: string): Token | undefined; withHash(hash: string): Token | undefined; all(): Token[] };
  events: { after(id: number, query: { projectId?: string; limit: number }): RailyardEvent[]; lastId(): number };
}

interface Put<Row> {
  /** Inserts, or replaces the row with the same key. */
  put(row: Row): void;
}

export type Transaction = Reader & {
  /** `remove` throws while anything but its rails refers to it. */
  projects: Put<Project> & { remove(id: string): void };
  settings: { put(projectId: string | null, layer: SettingsLayer): void };
  specs: Put<Spec>;
  addenda: Put<Addendum>;
  origins: Put<Origin>;
  writings: Put<Writing>;
  blueprints: Put<Blueprint> & { remove(id: string): void };
  attachments: Put<Attachment> & { remove(id: string): void };
  rails: Put<Rail> & { remove(projectId: string, railIndex: number): void };
  deliveries: Put<Delivery>;
  runs: Put<Run> & { freeze(runId: string, frozen: Frozen): void };
  attempts: Put<Attempt>;
  calls: Put<Call>;
  autopilots: Put<Autopilot>;
  /** Removing one empties its outbox. */
  connections: Put<Connection> & { remove(id: string): void };
  outbox: Put<Parcel> & {
    /** Makes all that were not sent pending, and due then. */
    hasten(connectionId: string, dueAt: string): void;
    remove(id: string): void;
    /** Forgets all but the latest of those that were sent. */
    trim(connectionId: string, kept: number): void;
  };
  links: Put<Link>;
  syncs: Put<Sync>;
  loops: Put<StoredLoop> & { remove(id: string): void };
  constants: Put<Constant> & { remove(name: string): void };
  quotas: Put<Quota>;
  profiles: Put<Profile> & { remove(projectId: string, name: string): void };
  customAgents: { add(version: AgentVersion): void; remove(projectId: string, name: string): void };
  missions: Put<Mission> & { remove(id: string): void };
  missionEntries: Put<Entry> & { remove(id: string): void };
  mcpChecks: Put<McpCheck>;
  sites: Put<OpenSite> & { remove(id: string): void };
  turns: Put<Turn> & { remove(callId: string): void };
  messages: Put<Message>;
  finishRequests: Put<FinishRequest>;
  receipts: Put<Receipt>;
  repairs: Put<Repair>;
  stories: StoryWriter;
  workers: Put<Worker>;
  tokens: Put<Token> & { remove(id: string): void };
  events: { append(event: NewEvent): void };
};

type Synchronous<Value> = Value extends PromiseLike<unknown> ? never : Value;

export interface Store {
  read: Reader;
  /**
   * Commits all of `change` or, if it throws, none. It must not be asynchronous: that would not be atomic. On a full disk
   * it may be called a second time, and then throws the refusal `disk_full`.
   */
  write<Value>(change: (tx: Transaction) => Synchronous<Value>): Value;
  /** Calls back after each commit that appended events. Returns a function that unsubscribes. */
  onEvents(listener: (events: readonly NewEvent[]) => void): () => void;
  /** Writes a consistent copy to a new file, which it has checked. Without a path, among the data folder's backups. */
  backUp(path?: string): { path: string; bytes: number };
  close(): void;
}
