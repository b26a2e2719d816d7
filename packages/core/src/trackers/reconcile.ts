import type { ServiceError } from "../connections/connector.ts";
import type { Spec } from "../specs/spec.ts";
import { digest } from "../text/digest.ts";
import { fetchAgain, fetchIssue, finalError, linkOf, type Session } from "./session.ts";
import type { Link, Side } from "./link.ts";
import { omit, owed, pick } from "./merge.ts";
import { nextStep, sameName } from "./route.ts";
import { bodyOf, factsOf, sideOfIssue, sideOfSpec } from "./sides.ts";
import { take } from "./take.ts";
import { isClosed, type Issue, type IssueStatus } from "./issue.ts";
import type { IssueEdit } from "./tracker.ts";

const MAX_STEPS = 8;

function changeLink(session: Session, specId: number, change: (link: Link) => Partial<Link>) {
  session.ports.store.write((tx) => {
    const link = linkOf(tx, session, specId);
    if (link) tx.links.put({ ...link, ...change(link) });
  });
}

/** Notes what is about to be written, so that it is not taken for the tracker's own change if no answer comes. */
async function write(session: Session, spec: Spec, sent: Partial<Side>, work: () => Promise<Issue>) {
  const fields = Object.keys(sent) as (keyof Side)[];
  changeLink(session, spec.id, (link) => ({ sent: { ...link.sent, ...sent } }));
  const issue = await work();
  changeLink(session, spec.id, (link) => ({
    issue: factsOf(issue),
    ours: { ...link.ours, ...pick(sideOfSpec(spec), fields) },
    theirs: { ...link.theirs, ...pick(sideOfIssue(issue), fields) },
    sent: omit(link.sent, fields),
    note: link.note?.status === spec.status ? link.note : null,
  }));
  return issue;
}

async function sendEdits(session: Session, link: Link, spec: Spec, issue: Issue, said: string[]) {
  const { tracker, context } = session;
  const ours = sideOfSpec(spec);
  const { labels, fields: all } = owed(link, ours);
  const fields = all.filter((field) => field !== "status");
  if (fields.length + labels.length === 0) return issue;
  const body = bodyOf(spec);
  const stored = (await tracker.asStored?.(body, context.config)) ?? body;
  const edit: IssueEdit = {
    ...(fields.includes("title") && { title: spec.title }),
    ...(fields.includes("body") && issue.body !== stored && { body }),
    ...(fields.includes("priority") && issue.priority !== null && { priority: spec.priority }),
    addLabels: labels.filter((label) => spec.labels.includes(label) && !issue.labels.includes(label)),
    removeLabels: labels.filter((label) => !spec.labels.includes(label)),
  };
  const names = [
    ...fields.filter((field) => field in edit),
    ...(edit.addLabels.length + edit.removeLabels.length > 0 ? ["labels"] : []),
  ];
  const sent = { ...pick({ ...ours, body: digest(stored) }, fields), ...(labels.length > 0 && { labels }) };
  return write(session, spec, sent, async () => {
    if (names.length === 0) return issue;
    await tracker.edit(issue, edit, context);
    said.push(`Sent its ${names.join(", ")}.`);
    return fetchAgain(session, issue);
  });
}

async function walk(session: Session, start: Issue, wanted: IssueStatus) {
  const { tracker, context } = session;
  const names = await tracker.statusNames(start, context);
  const goal = wanted === "on_review" && !names.on_review ? "in_progress" : wanted;
  const name = names[goal];
  if (start.status === goal || (!name && isClosed(goal) && isClosed(start.status))) return start;
  if (!name)
    throw finalError(
      `${start.key} has no status that stands for ${goal}. Name one in the connection's settings, or move it by hand.`,
    );
  const visited: string[] = [];
  let issue = start;
  while (!sameName(issue.statusName, name)) {
    visited.push(issue.statusName);
    const step = nextStep(issue.status, goal, names, await tracker.transitions(issue, context), visited);
    if (!step || visited.length > MAX_STEPS)
      throw finalError(
        `No way leads ${issue.key} from ${issue.statusName} to ${name}. Move it by hand, or name another status in the connection's settings.`,
      );
    await tracker.move(issue, step, context);
    issue = await fetchAgain(session, issue);
    // A rule of the workflow may have moved it on.
    if (sameName(step.statusName, name)) break;
  }
  return issue;
}

/** Makes a spec and its issue agree, from how both are now. Doing it twice, or late, does no harm. */
export async function reconcile(session: Session, specId: number, address: NonNullable<Link["issue"]>) {
  const { ports, projectId } = session;
  const found = await fetchIssue(session, address);
  if (!found) {
    changeLink(session, specId, () => ({ isGone: true }));
    return [`${address.key} is gone, or can no longer be seen. The spec stays.`];
  }
  const state = () => {
    const [link, spec] = [linkOf(ports.store.read, session, specId), ports.store.read.specs.get(projectId, specId)];
    if (!link || !spec) throw finalError(`There is no spec ${specId} any more.`);
    return [link, spec] as const;
  };
  const said = ports.store.write((tx) => take(tx, ports, ...state(), found));
  // Both writes are of the spec as it was merged. A later change has a message of its own.
  const [link, spec] = state();

  // Text that the tracker will not have must not keep the status from moving.
  let refusal: ServiceError | undefined;
  const issue = await sendEdits(session, link, spec, found, said).catch((error: ServiceError) => {
    if (error.kind !== "final") throw error;
    refusal = error;
    return found;
  });
  const ours = sideOfSpec(spec);
  if (owed(link, ours).fields.includes("status")) {
    const { statusName } = await write(session, spec, { status: ours.status }, () => walk(session, issue, ours.status));
    if (statusName !== issue.statusName) said.push(`Moved it to ${statusName}.`);
  }
  if (refusal) throw refusal;
  return said;
}
