import type { AgentRequest, Delivery, Drift } from "./delivery.ts";

const WISHES: Record<AgentRequest["move"], string> = {
  "create-pr": "push it and open a pull request",
  publish: "mark its pull request ready for review",
  reopen: "reopen its pull request",
  "merge-local": "merge it into your local base branch",
  "acknowledge-no-changes": "mark its spec done, although nothing was changed",
  "recover-and-retry": "merge in what others pushed, and push the result",
  "merge-pr": "merge its pull request",
  checkout: "switch your checkout to it",
};

export const describeRequest = ({ by, move, method, whenReady }: AgentRequest) =>
  `The agent "${by}" asks you to ${WISHES[move]}${method ? ` (${method})` : ""}${whenReady ? " once the base's rules allow" : ""}.`;

/** The one next thing to do with a delivery. */
export function nextStepFor(
  { id, decision, failure, pullRequest, watch, head, continuation, request }: Delivery,
  drift: Drift,
) {
  const run = (command: string) => `\`railyard ${command.replace("ID", id)}\``;
  if (request)
    return `Read ${run("review ID")}, then run ${run(`confirm ID ${request.id}`)} or ${run(`decline ID ${request.id}`)}.`;
  if (decision === "discarded") return `To bring it back, run ${run("restore ID")}.`;
  if (decision === "on_review" && failure?.code === "checks_failed")
    return `Have it repaired with ${run('revise ID "…"')}. Or, to verify it again, run ${run("checks ID")}.`;
  if (drift && !failure?.blocked && ["on_review", "pr_draft", "pr_ready", "pr_failed"].includes(decision))
    return `The delivery below it has ${drift}. Bring it up to date with ${run("update ID")}.`;
  if (decision === "on_review" && failure?.blocked)
    return `Have an agent bring it up to date with ${run("update ID")}.`;
  if (decision === "pr_failed") {
    if (failure?.blocked) return `Merge in what they pushed with ${run("decide ID recover-and-retry")}.`;
    if (failure?.code === "tests_weakened")
      return `If that is as it should be, push it with ${run("decide ID create-pr")}. If not, run ${run('revise ID "…"')}.`;
    if (failure?.secrets)
      return (
        `If none of them is a real credential, run ${run(`decide ID create-pr --allow-secrets ${failure.secrets.id}`)}. ` +
        `If one is, run ${run(`decide ID ${continuation ? "dismiss" : "discard"}`)}: a revision would leave it in the history.`
      );
    return failure?.code === "no_forge" || failure?.code === "no_remote"
      ? `When it should go into your base, run ${run("decide ID merge-local")}.`
      : `Remove the cause, then run ${run("decide ID create-pr")}.`;
  }
  if (decision === "pr_draft" || decision === "pr_ready") {
    if (head?.proof === "failed")
      return `Have it repaired with ${run('revise ID "…"')}. Or, to verify it again, take poll-merge.`;
    if (pullRequest?.checks === "failed") return `Have it repaired with ${run('revise ID "…"')}.`;
    if (watch.openComments.length > 0) return `Have the review comments dealt with by ${run("revise ID --comments")}.`;
  }
  const steps: Partial<Record<Delivery["decision"], string>> = {
    on_review: `Judge it with ${run("review ID")}.`,
    no_changes: `If the spec was met already, run ${run("decide ID accept")}.`,
    pr_draft: `Read ${pullRequest?.url}, then mark it ready with ${run("decide ID publish")}.`,
    pr_ready: `Merge ${pullRequest?.url}, there or with ${run("merge ID")}.`,
    pr_closed: `Reopen it with ${run("decide ID reopen")}, or discard it.`,
    implementation_failed: `Resume its run, or free the rail with ${run("decide ID discard")}.`,
  };
  return steps[decision] ?? null;
}
