import * as Effect from "effect/Effect";
import { type Access, type Outcome, reach } from "../connections/access.ts";
import { announce, saveConnection } from "../connections/record.ts";
import { connectionAfter } from "../connections/retry.ts";
import { isRefusal, refuse } from "../errors.ts";
import { type Origin, standsFor } from "../imports/origin.ts";
import { transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findProject } from "../projects/lookup.ts";
import type { Project } from "../projects/project.ts";
import { addSpec } from "../specs/backlog.ts";
import type { Spec } from "../specs/spec.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { digest } from "../text/digest.ts";
import { attach, isDormant, newLink, SKEW_MS } from "./create.ts";
import { checked, linkOf, type Tracked } from "./session.ts";
import type { Link, Sync } from "./link.ts";
import { owed } from "./merge.ts";
import { laneOf, queue } from "./outbound.ts";
import { factsOf, readBody, sideOfIssue, sideOfSpec } from "./sides.ts";
import { offerText, readsAs } from "./take.ts";
import { isClosed, type Issue } from "./issue.ts";
import type { IssuePage } from "./tracker.ts";

/** A search may show a change late, and several may have the same time. */
const OVERLAP_MS = 5 * 60_000;
/** Only reading everything shows what was deleted. */
const FULL_EVERY_MS = 24 * 3_600_000;
const MAX_ISSUES = 2000;
const STORED_AT_ONCE = 50;
export const TOO_MANY = `It has more than ${MAX_ISSUES} open issues, and none was read. Narrow them in the connection's settings.`;

type Listed = IssuePage["issues"][number];
export type Reachable = Tracked & { access: Access };

/** With other settings, other issues may be wanted, so it starts again. */
export function syncOf(reader: Reader, { connection, createsIssues }: Tracked, now: string): Sync {
  const old = reader.syncs.get(connection.id);
  const settings = digest(connection.config);
  if (old?.settings === settings) return old;
  const createsSince = createsIssues ? (old ? (old.createsSince ?? now) : connection.createdAt) : null;
  const unread = { cursor: null, syncedAt: null, fullySyncedAt: null, problem: null };
  return { connectionId: connection.id, settings, createsSince, ...unread };
}

/** Oldest first. Null if there are too many. */
const listAll = Effect.fnUntraced(function* (ports: Ports, { tracker, access }: Reachable, since: string | null) {
  const all = new Map<string, Listed>();
  let page: string | null = null;
  for (let pages = 0; pages === 0 || page !== null; pages++) {
    const query = { since, page };
    const outcome: Outcome<IssuePage> = yield* reach(ports, access, async (context) => {
      const { issues, next } = await tracker.list(query, context);
      return { issues: issues.map((one) => ({ ...checked(one), isWanted: one.isWanted })), next };
    });
    if (!outcome.ok) return outcome;
    for (const issue of outcome.value.issues) if (!all.get(issue.id)?.isWanted) all.set(issue.id, issue);
    if (all.size > MAX_ISSUES || pages > MAX_ISSUES) return { ok: true as const, value: null };
    page = outcome.value.next;
  }
  return {
    ok: true as const,
    value: [...all.values()].toSorted((a, b) => a.id.localeCompare(b.id, "en", { numeric: true })),
  };
});

/** Finds the spec that an import made of an issue. The origins are read once, and only when an issue has no link. */
function importsOf(reader: Reader, projectId: string) {
  let origins: Origin[] | undefined;
  return (issue: Issue) => {
    const facts = { id: issue.id, key: issue.key, title: sideOfIssue(issue).title };
    return (origins ??= reader.origins.of(projectId)).find((origin) => standsFor(origin, facts))?.specId;
  };
}

/** A spec of the same title is the same work too: the tracker's address may have changed. */
function adopt(tx: Transaction, ports: Ports, from: Tracked, issue: Issue, importedAs: number | undefined) {
  const { title } = sideOfIssue(issue);
  const isFree = ({ id }: Spec) => !linkOf(tx, from, id);
  const imported = importedAs === undefined ? undefined : tx.specs.get(from.projectId, importedAs);
  const [spec, ...others] =
    imported && isFree(imported)
      ? [imported]
      : tx.specs.titled(from.projectId, title).filter((one) => !isClosed(one.status) && isFree(one));
  if (!spec || others.length > 0 || !issue.isTrusted) return false;
  const { key } = factsOf(issue);
  const why = spec === imported ? "from which it was imported" : "which has the same title";
  tx.links.put({
    ...newLink(from, spec.id, sideOfSpec(spec), issue),
    note: { text: `It was linked to ${key}, ${why}.`, status: spec.status },
  });
  if (spec.title !== title || !readsAs(issue, spec))
    offerText(tx, ports, spec, issue, ["title", "body"], `${key} was linked to this spec, and has other text.`);
  return true;
}

function addIssue(tx: Transaction, ports: Ports, from: Tracked, project: Project, issue: Issue) {
  const { title, labels, priority } = sideOfIssue(issue);
  const status = issue.isTrusted ? issue.status : "draft";
  const draft = { title, labels, ...readBody(issue.body), priority: priority ?? undefined };
  const spec = addSpec(tx, project, { ...draft, status }, ports.clock.now());
  if (isRefusal(spec)) throw spec;
  const note = issue.isTrusted
    ? null
    : {
        text: "Its author is not of the team, so it came as a draft. Read it before an agent does.",
        status: spec.status,
      };
  tx.links.put({ ...newLink(from, spec.id, sideOfSpec(spec), issue), note });
}

/** A listing may be old, so a linked spec takes nothing from it: the issue is read again in the spec's own lane. */
function notice(tx: Transaction, ports: Ports, from: Tracked, link: Link, issue: Issue, isFull: boolean) {
  const listed = digest([sideOfIssue(issue), factsOf(issue)]);
  const differs = link.isGone || listed !== digest([link.theirs, link.issue]);
  const spec = differs && (isFull || listed !== link.listed) && tx.specs.get(from.projectId, link.specId);
  if (listed !== link.listed) tx.links.put({ ...link, listed });
  if (!spec) return;
  queue(tx, ports, from, spec, "look");
  announce(tx, from.connection, ports.clock.now());
}

function receive(
  tx: Transaction,
  ports: Ports,
  from: Tracked,
  project: Project,
  issue: Listed,
  { isFull, importedAs }: { isFull: boolean; importedAs: ReturnType<typeof importsOf> },
) {
  if (issue.marker !== null) attach(tx, tx.links.withMarker(from.projectId, from.place, issue.marker), issue);
  const link = tx.links.ofIssue(from.projectId, from.place, issue.id);
  if (link) notice(tx, ports, from, link, issue, isFull);
  if (link || !issue.isWanted || isClosed(issue.status)) return null;
  if (adopt(tx, ports, from, issue, importedAs(issue))) return "linked";
  addIssue(tx, ports, from, project, issue);
  return "added";
}

/** Issues that are no longer among the open ones, and specs that changed while nothing was connected. */
function queueRest(tx: Transaction, ports: Ports, from: Tracked, issues: Listed[]) {
  const listed = new Set(issues.map(({ id }) => id));
  for (const link of tx.links.of(from.projectId, from.place)) {
    const spec = tx.specs.get(from.projectId, link.specId);
    if (!spec || link.isGone || isDormant(from, link, spec)) continue;
    const isMissing = !link.issue || (!listed.has(link.issue.id) && !isClosed(link.theirs.status));
    if (!isMissing && !owed(link, sideOfSpec(spec)).isAny) continue;
    const [latest] = tx.outbox.latest(from.connection.id, { lane: laneOf(spec.id), limit: 1 });
    if (!latest || latest.state === "sent") queue(tx, ports, from, spec, "look");
  }
}

/** Reads what has changed in the tracker. Two at once, or one that is cut short, do no harm. */
export const pull = Effect.fnUntraced(function* (ports: Ports, from: Reachable, everything: boolean) {
  const { store, clock } = ports;
  const { connection, projectId } = from;
  const startedAt = clock.now();
  const sync = syncOf(store.read, from, startedAt);
  const isStale = Date.parse(startedAt) - Date.parse(sync.fullySyncedAt ?? "") >= FULL_EVERY_MS;
  const since =
    everything || isStale || !sync.cursor ? null : new Date(Date.parse(sync.cursor) - OVERLAP_MS).toISOString();
  let outcome = yield* listAll(ports, from, since);
  const isFull = since === null || (outcome.ok && !outcome.value);
  if (isFull && since !== null) outcome = yield* listAll(ports, from, null);
  const issues = outcome.ok ? outcome.value : null;

  const problem = issues ? null : outcome.ok ? TOO_MANY : outcome.message;

  /** What was read with other settings, or for a connection that is gone, is dropped. */
  const ifCurrent = (change: (tx: Transaction, project: Project, current: typeof connection) => void) =>
    transact(store, (tx) => {
      const [current, project] = [tx.connections.get(connection.id), findProject(tx, projectId)];
      if (isRefusal(project)) return project;
      const isSame =
        current && digest([current.config, current.secrets]) === digest([connection.config, connection.secrets]);
      return isSame
        ? change(tx, project, current)
        : refuse("connection_failed", "The connection was changed meanwhile. Sync again.");
    });

  const results: (string | null)[] = [];
  const reading = { isFull, importedAs: importsOf(store.read, projectId) };
  for (let at = 0; issues && at < issues.length; at += STORED_AT_ONCE) {
    const some = issues.slice(at, at + STORED_AT_ONCE);
    yield* ifCurrent(
      (tx, project) => void results.push(...some.map((issue) => receive(tx, ports, from, project, issue, reading))),
    );
    yield* Effect.yieldNow;
  }
  yield* ifCurrent((tx, _project, current) => {
    const now = clock.now();
    if (issues && isFull) queueRest(tx, ports, from, issues);
    // Never past the start of this reading: what changed meanwhile may be on a page that had been read.
    const latest = Math.max(0, ...(issues ?? []).map(({ updatedAt }) => Date.parse(updatedAt)));
    const seen = Math.min(Math.max(latest, Date.parse(startedAt) - SKEW_MS), Date.parse(startedAt));
    const read = issues && {
      cursor: new Date(seen).toISOString(),
      syncedAt: now,
      ...(isFull && { fullySyncedAt: now }),
    };
    tx.syncs.put({ ...sync, ...read, problem });
    const after = connectionAfter(current, outcome, now);
    if ((issues && isFull) || problem !== sync.problem || after !== current || results.some(Boolean))
      saveConnection(tx, after, now);
  });
  const countOf = (result: string) => results.filter((one) => one === result).length;
  return { problem, added: countOf("added"), linked: countOf("linked") };
});
