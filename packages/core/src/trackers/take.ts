import type { Ports } from "../ports.ts";
import { childrenOf, saveSpec } from "../specs/backlog.ts";
import { numberCriteria, type Spec } from "../specs/spec.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { basisOf, propose } from "../writing/proposal.ts";
import { saveOffer } from "../writing/record.ts";
import type { Link } from "./link.ts";
import { type Field, merge, pastAfter } from "./merge.ts";
import { bodyOf, factsOf, readBody, sideOfIssue, sideOfSpec } from "./sides.ts";
import { isClosed, type Issue } from "./issue.ts";

type Stamps = Pick<Ports, "clock" | "ids">;

/** A run is at it, or its work waits for a decision. */
const isUnderWay = (reader: Reader, spec: Spec): boolean =>
  childrenOf(reader, spec).some((child) => isUnderWay(reader, child)) ||
  ((spec.status === "in_progress" || spec.status === "on_review") &&
    reader.deliveries.undecided(spec.projectId).some(({ specIds }) => specIds.includes(spec.id)));

export const openOffer = (reader: Reader, spec: Spec) =>
  reader.writings
    .latest(spec.projectId, { specId: spec.id, all: false, limit: 200 })
    .find(({ kind, proposal }) => kind === "issue" && proposal?.basis === basisOf(spec));

const textOf = (issue: Issue, fields: readonly Field[]) => ({
  ...(fields.includes("title") && { title: sideOfIssue(issue).title }),
  ...(fields.includes("body") && readBody(issue.body)),
});

export const readsAs = (issue: Issue, spec: Spec) =>
  issue.body.trim() === bodyOf(spec) || bodyOf(readBody(issue.body)) === bodyOf(spec);

/** Proposes the issue's text. Changes in a row share one proposal. */
export function offerText(tx: Transaction, stamps: Stamps, spec: Spec, issue: Issue, fields: Field[], summary: string) {
  const now = stamps.clock.now();
  const earlier = openOffer(tx, spec);
  const proposal = propose(spec, { ...earlier?.proposal?.text, ...textOf(issue, fields) }, summary);
  const id = earlier?.id ?? stamps.ids.next("wrt");
  const status = proposal.diff ? "proposed" : "dropped";
  saveOffer(tx, { id, projectId: spec.projectId, specId: spec.id, kind: "issue", status, proposal }, now);
}

function reasonToHold(reader: Reader, spec: Spec, issue: Issue) {
  if (isUnderWay(reader, spec)) return " while this spec was under way. Its work is for the text as it was.";
  // Also for a draft: it may have been read already, and be made ready any moment.
  if (!issue.isTrusted) return ", and its author is not of the team.";
  return openOffer(reader, spec) ? " again." : null;
}

/** Brings a spec up to date with its issue, and says what it took. */
export function take(tx: Transaction, stamps: Stamps, link: Link, spec: Spec, issue: Issue) {
  const theirs = sideOfIssue(issue);
  const facts = factsOf(issue);
  const held = reasonToHold(tx, spec, issue);
  const merged = merge(link, sideOfSpec(spec), theirs, {
    isSameBody: readsAs(issue, spec),
    holdsText: held !== null,
    holdsStatus:
      spec.childIds.length > 0 || isUnderWay(tx, spec) || (spec.status === "draft" && !isClosed(issue.status)),
  });
  const { taken, offered, labels } = merged;
  const { criteria, ...text } = textOf(issue, taken);
  // Closing and reopening is no way for a stranger's text to become ready.
  const status = issue.isTrusted || isClosed(issue.status) || !isClosed(spec.status) ? issue.status : "draft";
  const next: Spec = {
    ...spec,
    ...text,
    labels,
    criteria: criteria ? numberCriteria(criteria, spec.criteria) : spec.criteria,
    priority: (taken.includes("priority") && issue.priority) || spec.priority,
    status: taken.includes("status") ? status : spec.status,
  };
  const changed = [...taken, ...(labels.join("\n") === spec.labels.join("\n") ? [] : ["labels"])];
  if (changed.length > 0) saveSpec(tx, next, stamps.clock.now());

  // An offer that is open follows the issue, also back to the spec's own text.
  const edited = (["title", "body"] as const).filter((field) => theirs[field] !== link.theirs[field]);
  const fields = offered.length > 0 || !openOffer(tx, next) ? offered : edited.filter((field) => !(field in link.sent));
  const why = held ?? " while an edit of yours was waiting to be sent. Yours is kept, and this is theirs.";
  if (fields.length > 0) offerText(tx, stamps, next, issue, fields, `${facts.key} was edited${why}`);

  const unproven = next.status === "done" ? " No work that Railyard merged made it done." : "";
  tx.links.put({
    ...link,
    ...pastAfter(link, merged, sideOfSpec(next), theirs),
    issue: facts,
    isGone: false,
    note: taken.includes("status")
      ? {
          text: `Its status follows ${facts.key}, which was moved to ${facts.statusName}.${unproven}`,
          status: next.status,
        }
      : link.note,
  });
  return [
    ...(changed.length > 0 ? [`Took its ${changed.join(", ")}.`] : []),
    ...(offered.length > 0 ? ["Its text is proposed on the spec."] : []),
  ];
}
