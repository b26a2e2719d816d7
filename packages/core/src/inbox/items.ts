import { budgetsFor, overrunOf, spokenFor, timeZoneOf } from "../budgets/budget.ts";
import { connectionItems } from "../connections/trouble.ts";
import type { Delivery } from "../delivery/delivery.ts";
import { viewDelivery } from "../delivery/view.ts";
import { holdingWarnings } from "../delivery/findings.ts";
import { describeRequest } from "../delivery/next-step.ts";
import { lineageRuns } from "../delivery/record.ts";
import { repositoryNameOf } from "../joint/siblings.ts";
import { totalCost } from "../pricing/cost.ts";
import type { Run } from "../runs/run.ts";
import type { RunView } from "../runs/view-schema.ts";
import { viewRun } from "../runs/view.ts";
import type { Reader } from "../storage/store.ts";
import { clip } from "../text/clip.ts";
import { type InboxItem, inboxKinds } from "./operations.ts";

const MAX_MESSAGE_CHARACTERS = 4000;

type Need = Pick<InboxItem, "kind" | "action">;
const FAILURE: Need = { kind: "failure", action: "diagnose" };
const HELD: Need = { kind: "takeover", action: "hand_back" };
const WAITS: Record<string, Need> = {
  question: { kind: "question", action: "answer" },
  approval: { kind: "approval", action: "approve" },
  budget: { kind: "budget", action: "raise_limit" },
  provider_off: { kind: "failure", action: "switch_provider_on" },
};

/** Nothing, if an unfinished run goes on by itself. One that waits for a budget's new period is covered by that budget's item. */
const needOf = ({ problem, resumeAt, takenOverAt }: Run) =>
  takenOverAt !== null
    ? HELD
    : !problem || resumeAt !== null || problem.code === spokenFor.code
      ? undefined
      : (WAITS[problem.code] ?? FAILURE);

function runItem(run: RunView, need: Need): InboxItem {
  const last = run.steps.at(-1);
  const { projectId, runId, deliveryId, decision, specIds, title, cost } = run;
  return {
    id: `${runId}:${last?.attempt ?? 0}:${run.reason}`,
    ...need,
    projectId,
    runId,
    deliveryId,
    decision,
    specIds,
    title,
    cost,
    message: clip(run.message ?? "", MAX_MESSAGE_CHARACTERS),
    next: run.next ?? "",
    unverified: false,
    since: run.endedAt ?? last?.endedAt ?? run.createdAt,
  };
}

function deliveryItems(reader: Reader, delivery: Delivery): InboxItem[] {
  if (delivery.decision === "building") return [];
  const { runs, title, next, openComments, pullRequest } = viewDelivery(reader, delivery);
  const taken = runs.find(({ takenOverAt }) => takenOverAt !== null);
  if (taken) return [runItem(taken, HELD)];
  // Whoever cancelled or dismissed a run knows of it.
  const failed = runs.find(({ status, dismissed }) => status === "failed" && !dismissed);
  if (delivery.decision === "implementation_failed") return failed ? [runItem(failed, FAILURE)] : [];

  const { id, projectId, decision, specIds, head, failure, request } = delivery;
  const trouble = [
    failure?.message,
    head?.proof === "failed" && "Others have pushed commits that fail the checks.",
    pullRequest?.checks === "failed" &&
      `On the pull request, these checks fail: ${pullRequest.failedChecks.join(", ")}.`,
    decision === "pr_closed" && "Its pull request was closed without a merge.",
    decision !== "no_changes" && failed && `"${failed.title}" failed, and is not included. ${failed.message}`,
  ].find((text) => typeof text === "string");
  const standing = {
    no_changes: "Nothing was changed.",
    pr_draft: "Its pull request is a draft.",
    pr_ready: "Its pull request is ready to merge.",
  }[decision as string];
  const held = holdingWarnings(lineageRuns(reader, delivery))[0];
  const comments = openComments.length > 0 ? "Its pull request has review comments." : undefined;
  const item: InboxItem = {
    id: `${id}:${decision}:${trouble ? "failure" : openComments.length}`,
    kind: trouble ? "failure" : "review",
    action: "review",
    projectId,
    decision,
    specIds,
    title: delivery.jointRootIds.length > 0 ? `${title} (in ${repositoryNameOf(reader, delivery)})` : title,
    runId: null,
    deliveryId: id,
    message: clip(
      trouble ?? held?.message ?? comments ?? standing ?? runs.at(-1)?.message ?? "",
      MAX_MESSAGE_CHARACTERS,
    ),
    next: next ?? "",
    unverified: head !== null && head.proof !== "verified",
    cost: totalCost(lineageRuns(reader, delivery).flatMap((run) => reader.calls.of(run.id))),
    since: runs.findLast(({ endedAt }) => endedAt)?.endedAt ?? delivery.createdAt,
  };
  if (!request) return [item];
  const message = clip([describeRequest(request), trouble ?? held?.message].join(" ").trim(), MAX_MESSAGE_CHARACTERS);
  return [{ ...item, id: request.id, kind: "approval", action: "confirm", message, since: request.at }];
}

const budgetItems = (reader: Reader, projectId: string | null, now: string): InboxItem[] =>
  budgetsFor(reader, projectId, now).flatMap((budget) => {
    if (budget.projectId !== projectId) return [];
    const spent = reader.calls.spent(budget);
    if (spent < budget.limitMicroUsd) return [];
    const { message, remedy } = overrunOf(budget, spent, timeZoneOf(reader)).problem;
    return {
      id: `${projectId ?? "all"}:${budget.period}:${budget.from}:${budget.limitMicroUsd}`,
      kind: "budget",
      action: "raise_budget",
      projectId,
      runId: null,
      deliveryId: null,
      decision: null,
      specIds: [],
      title: `This ${budget.period}'s budget is spent`,
      message: `${message} Runs go on by themselves when the next ${budget.period} begins.`,
      next: `${remedy}.`,
      unverified: false,
      cost: null,
      since: budget.from,
    };
  });

/** Derived from the state each time, so an item leaves when anyone deals with it, on any surface. */
export function inboxOf(reader: Reader, now: string) {
  const projectIds = reader.projects.all().map(({ id }) => id);
  const runs = reader.runs.unfinished();
  // A part speaks for the run that waits on it, except about the limit that all of them share.
  const isShared = ({ problem, resumeAt }: Run) => problem?.code === "budget" && resumeAt === null;
  const isSpokenFor = (run: Run) => {
    const parts = runs.filter(({ parentId }) => parentId === run.id);
    return isShared(run) && run.parentId !== null ? true : parts.length > 0 && !parts.some(isShared);
  };
  const unfinished = runs.map((run) => ({
    need: isSpokenFor(run) ? undefined : needOf(run),
    view: viewRun(reader, run),
  }));
  const items = [
    ...unfinished.flatMap(({ need, view }) => (need ? runItem(view, need) : [])),
    ...projectIds.flatMap((id) => reader.deliveries.undecided(id)).flatMap((one) => deliveryItems(reader, one)),
    ...[null, ...projectIds].flatMap((id) => budgetItems(reader, id, now)),
    ...connectionItems(reader),
  ];
  const rank = ({ kind }: InboxItem) => inboxKinds.indexOf(kind);
  // A run over several repositories has failed for each of its deliveries.
  const distinct = [...new Map(items.map((item) => [item.id, item])).values()];
  return {
    items: distinct.toSorted((a, b) => rank(a) - rank(b) || a.since.localeCompare(b.since)),
    underWay: unfinished.flatMap(({ need, view }) => (need || view.parentId !== null ? [] : view)),
  };
}
