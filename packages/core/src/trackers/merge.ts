import type { Link, Side } from "./link.ts";
import { isClosed } from "./issue.ts";

export type Past = Pick<Link, "ours" | "theirs" | "sent">;

const TEXT = ["title", "body"] as const;
const VALUES = [...TEXT, "priority", "status"] as const;
export type Field = (typeof VALUES)[number];

const without = (all: readonly string[], some: readonly string[]) => all.filter((one) => !some.includes(one));

/** What the issue has yet to be told. */
export function owed({ ours, sent }: Past, spec: Side) {
  const touched = [...without(spec.labels, ours.labels), ...without(ours.labels, spec.labels), ...(sent.labels ?? [])];
  const fields = VALUES.filter((field) => spec[field] !== ours[field] || sent[field] !== undefined);
  return { fields, labels: [...new Set(touched)], isAny: fields.length + touched.length > 0 };
}

export interface Circumstances {
  /** The issue's body reads as the spec's does. */
  isSameBody: boolean;
  /** Runs or children decide the spec's status. */
  holdsStatus: boolean;
  /** A person has to see new text first. */
  holdsText: boolean;
}

/** What a spec takes from its issue. A field that is still to be sent wins, and text that loses is offered. */
export function merge(past: Past, spec: Side, issue: Side, { isSameBody, holdsStatus, holdsText }: Circumstances) {
  const pending = owed(past, spec);
  const isSame = (field: Field) => (field === "body" ? isSameBody : spec[field] === issue[field]);
  const isNew = (field: Field) =>
    !isSame(field) && issue[field] !== null && issue[field] !== past.theirs[field] && issue[field] !== past.sent[field];
  const isFree = (field: Field) => !pending.fields.includes(field);

  const text = TEXT.filter(isNew);
  const offered = holdsText || !text.every(isFree) ? text : [];
  // Only a person reopens what a person has closed: a run's progress does not.
  const isClosedThere =
    isClosed(issue.status) &&
    issue.status !== past.sent.status &&
    !isClosed(spec.status) &&
    !isClosed(past.ours.status);
  const taken: Field[] = [
    ...(offered.length > 0 ? [] : text),
    ...(isNew("priority") && isFree("priority") ? (["priority"] as const) : []),
    ...(!holdsStatus && (isClosedThere || (isNew("status") && isFree("status"))) ? (["status"] as const) : []),
  ];

  const added = without(without(issue.labels, past.theirs.labels), pending.labels);
  const removed = without(without(past.theirs.labels, issue.labels), pending.labels);
  const relabel = (labels: string[]) => [...new Set([...without(labels, removed), ...added])];
  return {
    taken,
    offered,
    labels: relabel(spec.labels),
    /** These need not be sent. */
    agreed: VALUES.filter((field) => taken.includes(field) || isSame(field) || (field === "status" && isClosedThere)),
    ourLabels: relabel(past.ours.labels),
  };
}

export const pick = (side: Side, fields: readonly (keyof Side)[]): Partial<Side> =>
  Object.fromEntries(fields.map((field) => [field, side[field]]));

export const omit = (side: Partial<Side>, fields: readonly (keyof Side)[]): Partial<Side> =>
  Object.fromEntries(Object.entries(side).filter(([name]) => !fields.some((field) => field === name)));

/** `spec` is the spec once it has taken what the merge gave it. */
export const pastAfter = (
  past: Past,
  { agreed, ourLabels }: ReturnType<typeof merge>,
  spec: Side,
  issue: Side,
): Past => ({
  // A move that is seen to have arrived is ours, also if the spec has gone on since.
  ours: {
    ...past.ours,
    ...(issue.status === past.sent.status && { status: issue.status }),
    ...pick(spec, agreed),
    labels: ourLabels,
  },
  theirs: issue,
  sent: omit(past.sent, agreed),
});
