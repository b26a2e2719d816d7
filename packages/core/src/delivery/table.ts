import { refuse } from "../errors.ts";
import type { PullRequest } from "../forges/forge.ts";
import { type Action, actions, type Decision, type Delivery, isTerminal, type Move, otherMoves } from "./delivery.ts";

/** All that the table reads. */
export type Standing = Pick<Delivery, "decision" | "continuation"> & {
  pullRequest: object | null;
  failure: { blocked: boolean } | null;
};

interface Row {
  from(standing: Standing): boolean;
  /** `observed`: wherever the forge then says that the pull request is. Null: nowhere new. */
  to: Decision | "observed" | null;
}

const among =
  (...allowed: Decision[]) =>
  ({ decision }: Standing) =>
    allowed.includes(decision);
const undecided = ({ decision }: Standing) => decision !== "building" && !isTerminal(decision);

/** The whole state machine. Whatever it does not list is illegal. */
const TABLE: Record<Move, Row> = {
  "create-pr": {
    from: (s) => s.decision === "on_review" || (s.decision === "pr_failed" && !s.failure?.blocked),
    to: "observed",
  },
  publish: { from: among("pr_draft"), to: "observed" },
  "poll-merge": { from: among("pr_draft", "pr_ready", "pr_closed"), to: "observed" },
  reopen: { from: among("pr_closed"), to: "observed" },
  "merge-local": { from: (s) => among("on_review", "pr_failed")(s) && !s.pullRequest, to: "merged" },
  discard: { from: undecided, to: "discarded" },
  dismiss: { from: (s) => s.continuation && undecided(s), to: "discarded" },
  "acknowledge-no-changes": { from: (s) => s.decision === "no_changes" && !s.continuation, to: "completed" },
  "recover-and-retry": {
    from: (s) => s.decision === "pr_failed" && s.pullRequest !== null && Boolean(s.failure?.blocked),
    to: "observed",
  },
  "merge-pr": { from: among("pr_ready"), to: "observed" },
  checkout: { from: among("on_review", "pr_draft", "pr_ready", "pr_closed", "pr_failed"), to: null },
  deliver: { from: among("building"), to: "observed" },
};

const isLegal = (standing: Standing, move: Move) => TABLE[move].from(standing);

export const legalActions = (standing: Standing) => actions.filter((action) => isLegal(standing, action));

export const legalMoves = (standing: Standing) => otherMoves.filter((move) => isLegal(standing, move));

/** Where the forge's word puts a delivery. Merged is final, however it was merged. `pushed`: it has the delivery's commit. */
export function observed({ state, draft }: Pick<PullRequest, "state" | "draft">, pushed: boolean): Decision {
  if (state !== "open") return state === "merged" ? "merged" : "pr_closed";
  if (!pushed) return "pr_failed";
  return draft ? "pr_draft" : "pr_ready";
}

/** The decision after a move that has been carried out. */
export function destination(move: Move, current: Decision): Decision {
  const { to } = TABLE[move];
  return to === null || to === "observed" || isTerminal(current) ? current : to;
}

/** The compare-and-set that every move begins with, in this order: the expectation, the table, the lease. */
export function refuseMove(
  delivery: Standing & Pick<Delivery, "id" | "lease">,
  move: Move,
  expected: Decision | undefined,
) {
  const { id, decision } = delivery;
  const legal = legalActions(delivery);
  const details = { current: decision, legalActions: legal };
  const options = legal.length > 0 ? `It can take: ${legal.join(", ")}.` : "It takes no action now.";
  if (expected !== undefined && expected !== decision)
    return refuse("stale_decision", `${id} is ${decision}, not ${expected}. ${options}`, details);
  if (!isLegal(delivery, move))
    return refuse("stale_decision", `${id} is ${decision}, where ${move} is not possible. ${options}`, {
      ...details,
      reason: "illegal_action",
    });
  return refuseLeased(delivery);
}

/** The delivery as its caller last saw it. */
export interface Expectation {
  expected?: Decision;
  expectedCommit?: string;
}

/** A decision can stay the same while others push to the pull request. */
export const refuseOtherCommit = (
  { id, decision, head }: Pick<Delivery, "id" | "decision" | "head">,
  expected: string | undefined,
) =>
  expected === undefined || expected === head?.commit
    ? undefined
    : refuse("stale_decision", `${id} now holds another commit than ${expected.slice(0, 7)}. Look at it again.`, {
        current: decision,
        reason: "commit_changed",
      });

export const refuseLeased = ({ id, lease, decision }: Pick<Delivery, "id" | "lease" | "decision">) =>
  lease
    ? refuse("operation_in_progress", `${id} is in the middle of ${lease.move}. Wait for that to end.`, {
        current: decision,
      })
    : undefined;

export const refuseFailedHead = (id: string) =>
  refuse("head_unverified", `Its latest commit fails the checks. Repair it with \`railyard revise ${id} "…"\`.`);

/** Whether a new generation may take over: a revision, a follow-up or an update from the base. */
export const canContinue = among("on_review", "no_changes", "pr_draft", "pr_ready", "pr_failed");

/** The three friendly verbs. Where the repository has a forge, Accept is never a local merge. */
export function verbsOf(standing: Standing, hasForge: boolean) {
  const { decision, failure } = standing;
  const candidates: Partial<Record<Decision, Action>> = {
    on_review: hasForge ? "create-pr" : "merge-local",
    pr_draft: "publish",
    no_changes: "acknowledge-no-changes",
  };
  const accept = candidates[decision];
  return {
    accept: accept && isLegal(standing, accept) && !failure?.blocked ? accept : null,
    requestChanges: canContinue(standing),
    discard: isLegal(standing, "discard"),
    /** No verb says enough here, so a surface should show the actions themselves. */
    fineControlOnly:
      decision === "pr_failed" || decision === "pr_closed" || (undecided(standing) && Boolean(failure?.blocked)),
  };
}
