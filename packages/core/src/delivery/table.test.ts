import { expect, it } from "vitest";
import { actions, decisions, moves, terminalDecisions } from "./delivery.ts";
import { destination, observed, refuseMove, verbsOf } from "./table.ts";

const PLAIN = { id: "d", continuation: false, pullRequest: null, failure: null, lease: null };
const pr = { pullRequest: {} };
const borrowed = { ...pr, continuation: true };
const retryable = { failure: { blocked: false } };
const blocked = { failure: { blocked: true } };

/** Each state that a delivery can be in, with the actions that it takes. Written out, not derived. */
const STATES = [
  ["building", {}, ""],
  ["building", borrowed, ""],
  ["on_review", {}, "create-pr merge-local discard"],
  ["on_review", blocked, "create-pr merge-local discard"],
  ["no_changes", {}, "discard acknowledge-no-changes"],
  ["no_changes", borrowed, "discard dismiss"],
  ["pr_draft", pr, "publish poll-merge discard"],
  ["pr_draft", borrowed, "publish poll-merge discard dismiss"],
  ["pr_ready", pr, "poll-merge discard"],
  ["pr_ready", borrowed, "poll-merge discard dismiss"],
  ["pr_closed", pr, "poll-merge reopen discard"],
  ["pr_closed", borrowed, "poll-merge reopen discard dismiss"],
  ["pr_failed", retryable, "create-pr merge-local discard"],
  ["pr_failed", { ...pr, ...retryable }, "create-pr discard"],
  ["pr_failed", { ...borrowed, ...retryable }, "create-pr discard dismiss"],
  ["pr_failed", { ...borrowed, ...blocked }, "discard dismiss recover-and-retry"],
  ["implementation_failed", {}, "discard"],
  ["implementation_failed", borrowed, "discard dismiss"],
  ...["completed", "merged", "discarded", "superseded"].flatMap((decision) => [
    [decision, {}, ""],
    [decision, { ...borrowed, ...blocked }, ""],
  ]),
];

it("covers all twelve decisions and nine actions", () => {
  expect([new Set(STATES.map(([decision]) => decision)).size, decisions.length, actions.length]).toEqual([12, 12, 9]);
});

it.each(STATES)("from %s %j allows exactly: %s", (decision, fields, legal) => {
  const answers = actions.map((action) => refuseMove({ ...PLAIN, decision, ...fields }, action, decision));
  expect(actions.filter((_, index) => !answers[index]).join(" ")).toBe(legal);
  for (const refusal of answers.filter(Boolean))
    expect(refusal).toMatchObject({ status: 409, code: "stale_decision", details: { reason: "illegal_action" } });
});

it("compares the expectation first, then the table, then the lease", () => {
  const leased = { ...PLAIN, decision: "on_review", lease: { move: "discard" } };
  expect(refuseMove(leased, "publish", "pr_draft").details).toEqual({
    current: "on_review",
    legalActions: expect.any(Array),
  });
  expect(refuseMove(leased, "publish", "on_review").details.reason).toBe("illegal_action");
  expect(refuseMove(leased, "create-pr", "on_review").code).toBe("operation_in_progress");
});

it("leads nowhere from a terminal decision, which the forge may have reached during the move", () => {
  for (const decision of terminalDecisions)
    for (const move of moves) expect(destination(move, decision)).toBe(decision);
});

it.each([
  [{ state: "merged", draft: true }, false, "merged"],
  [{ state: "closed", draft: false }, true, "pr_closed"],
  [{ state: "open", draft: true }, true, "pr_draft"],
  [{ state: "open", draft: false }, true, "pr_ready"],
  [{ state: "open", draft: false }, false, "pr_failed"],
])("takes %j, pushed %s, for %s", (seen, pushed, decision) => {
  expect(observed(seen, pushed)).toBe(decision);
});

it("never lets Accept merge locally where there is a forge", () => {
  const accepts = (hasForge) =>
    STATES.map(([decision, fields]) => verbsOf({ ...PLAIN, decision, ...fields }, hasForge).accept);
  expect(new Set(accepts(true))).toEqual(new Set([null, "create-pr", "publish", "acknowledge-no-changes"]));
  expect(accepts(false)).toContain("merge-local");
});
