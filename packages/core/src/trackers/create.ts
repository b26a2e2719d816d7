import type { Spec } from "../specs/spec.ts";
import type { Transaction } from "../storage/store.ts";
import { digest } from "../text/digest.ts";
import { checked, fetchAgain, linkOf, type Session, type Tracked } from "./session.ts";
import type { Link, Side } from "./link.ts";
import { bodyOf, factsOf, sideOfIssue, sideOfSpec } from "./sides.ts";
import type { Issue } from "./issue.ts";

/** A search may not show a new issue at once. */
const INDEXED_AFTER_MS = 2 * 60_000;
/** The service's clock may be behind. */
export const SKEW_MS = 60 * 60_000;

export const newLink = ({ projectId, place }: Tracked, specId: number, ours: Side, issue: Issue | null): Link => ({
  projectId,
  specId,
  place,
  issue: issue && factsOf(issue),
  creation: null,
  ours,
  theirs: issue ? sideOfIssue(issue) : ours,
  sent: {},
  listed: null,
  told: [],
  note: null,
  isGone: false,
});

/** A new spec that gets no issue for now. */
export const isDormant = ({ createsIssues }: Tracked, { issue, creation }: Link, { status }: Spec) =>
  !issue && !creation?.triedAt && (!createsIssues || status === "draft" || status === "cancelled");

/** Completes the link of an issue that Railyard created. Whoever sees it first does. */
export function attach(tx: Transaction, link: Link | undefined, issue: Issue) {
  if (!link || link.issue) return;
  // It may have been edited before it was found. A new issue's status is to do, whatever the spec's.
  const theirs = { ...sideOfIssue(issue), ...link.sent };
  tx.links.put({ ...link, issue: factsOf(issue), creation: null, theirs, sent: {} });
}

async function findCreated({ tracker, context }: Session, marker: string, triedAt: string) {
  const since = new Date(Date.parse(triedAt) - SKEW_MS).toISOString();
  let page: string | null = null;
  do {
    const { issues, next } = await tracker.list({ since, page }, context);
    const found = issues.find((issue) => issue.marker === marker);
    if (found) return checked(found);
    page = next;
  } while (page !== null);
  return undefined;
}

/** Gives a spec its issue, once: the intent is stored first, and a try that was not answered is looked for. */
export async function createIssue(session: Session, spec: Spec) {
  const { tracker, context, ports } = session;
  const { store, clock, ids } = ports;
  const current = () => linkOf(store.read, session, spec.id);
  const { marker, triedAt } = current()?.creation ?? { marker: ids.next("railyard"), triedAt: null };

  let issue = triedAt === null ? undefined : await findCreated(session, marker, triedAt);
  if (!issue) {
    const body = bodyOf(spec);
    const stored = (await tracker.asStored?.(body, context.config)) ?? body;
    if (current()?.issue && !current()?.isGone) return "Found its issue.";
    if (triedAt !== null && Date.parse(clock.now()) < Date.parse(triedAt) + INDEXED_AFTER_MS)
      throw new Error(
        "An earlier try was not answered, and may yet show up. It is looked for again before another is made.",
      );
    const link: Link = {
      ...newLink(session, spec.id, { ...sideOfSpec(spec), status: "todo" }, null),
      creation: { marker, triedAt: clock.now() },
      sent: { title: spec.title, body: digest(stored) },
    };
    store.write((tx) => tx.links.put(link));
    const { title, labels, priority } = spec;
    const address = await tracker.create({ title, body, labels, priority, marker }, context).catch((error: unknown) => {
      const { kind, retryAfterSeconds } = Object(error) as Record<string, unknown>;
      const wasRefused = kind !== undefined || retryAfterSeconds !== undefined;
      if (wasRefused) store.write((tx) => tx.links.put({ ...link, creation: { marker, triedAt: null } }));
      throw error;
    });
    issue = await fetchAgain(session, address);
    store.write((tx) => tx.links.put({ ...(current() ?? link), sent: {} }));
  }
  const created = issue;
  store.write((tx) => attach(tx, linkOf(tx, session, spec.id), created));
  return `Created ${created.key}.`;
}
