import {
  billingWords,
  describeStrongRepair,
  formatCost,
  isAtRest,
  oneLine,
  plainText,
  type RunView,
} from "@railyard/core/api";
import { checkLine } from "./check-line.ts";
import { colours, field, table } from "./output.ts";

const MAX_MESSAGE_LINES = 40;

/** The documented fields, then what a script needs to act on a stop. */
export function runJson(run: RunView) {
  const { runId, projectId, status, reason, deliveryId, decision, branch, commit, verifiedTree, worktree } = run;
  const { warnings, cost, specId, title, profile, provider, billing, worker, prUrl, message, next } = run;
  const fixed = { runId, projectId, status, reason, deliveryId, decision, branch, commit, verifiedTree, worktree };
  const several = run.repositories.length > 0 && { repositories: run.repositories };
  return {
    ...fixed,
    ...several,
    warnings,
    cost,
    specId,
    title,
    profile,
    provider,
    billing,
    worker,
    prUrl,
    message,
    next,
  };
}

function costLine({ provider, billing, cost, tokens }: RunView["spend"][number]) {
  const equivalent = billing === "subscription" && cost.usd !== null ? " at API prices" : "";
  const counted = cost.kind !== "reported" && tokens > 0 ? `, ${tokens.toLocaleString("en")} tokens` : "";
  return `${formatCost(cost)}${equivalent} (${provider}, ${billingWords[billing]}${counted})`;
}

export const specLabel = ({ specId }: Pick<RunView, "specId">) => (specId === 0 ? "loop" : `#${specId}`);

export const partLines = ({ parts }: RunView) =>
  parts.length === 0
    ? []
    : table(
        parts.map(({ name, status, reason, cost, runId }) => [
          name,
          reason === null || reason === status ? status : `${status}: ${reason}`,
          formatCost(cost),
          runId,
        ]),
      ).split("\n");

const repositoryLines = ({ repositories }: RunView) =>
  table(
    repositories.map(({ name, deliveryId, decision, commit, verifiedTree, prUrl }) => [
      name,
      deliveryId ? `${deliveryId} (${decision})` : "only read",
      commit ? `${commit.slice(0, 7)}${verifiedTree ? "" : " (unverified)"}` : "-",
      prUrl ?? "",
    ]),
  );

const isWeakened = ({ warnings }: RunView) => warnings.some(({ code }) => code === "tests_weakened");

export const statusText = (run: RunView) => {
  const { status, reason, verifiedTree, overridden } = run;
  if (verifiedTree) return isWeakened(run) ? "verified, by weaker checks" : "verified";
  if (status === "succeeded" && run.commit === null) return run.parentId ? status : "succeeded: no changes";
  if (status === "succeeded") return overridden ? "unverified: over old failures" : "unverified";
  return reason === null || reason === status ? status : `${status}: ${reason}`;
};

/** A question is shown whole. Of anything else the log has the rest. */
function messageOf({ message, status, runId }: RunView) {
  const lines = plainText(message ?? "")
    .split("\n")
    .filter((line) => !/^`{3,}$/.test(line));
  if (status === "waiting" || lines.length <= MAX_MESSAGE_LINES) return lines.join("\n").trimEnd();
  return [...lines.slice(0, MAX_MESSAGE_LINES), `… the rest is in \`railyard logs ${runId}\``].join("\n");
}

/** How a run stands: the branch, the checks, the cost and the next step. */
export function runReport(run: RunView) {
  const { status, branch, commit, worktree } = run;
  const paint =
    run.verifiedTree && !isWeakened(run) ? colours.green : status === "failed" ? colours.red : colours.yellow;
  const next = run.next ?? (!isAtRest(run) && `Follow it with \`railyard logs ${run.runId} --follow\`.`);
  const isJoint = run.repositories.length > 0;
  const checks = run.checks.map(checkLine);
  return [
    `${colours.bold(`${specLabel(run)} ${oneLine(run.title)}`)}  ${paint(statusText(run))}`,
    (status !== "succeeded" || run.decision === "pr_failed") && run.message && field("Why", messageOf(run)),
    field("Run", isJoint ? run.runId : `${run.runId}, delivery ${run.deliveryId} (${run.decision})`),
    isJoint && field("In", repositoryLines(run)),
    run.profile && field("Profile", run.profile),
    !isJoint && run.prUrl && field("PR", run.prUrl),
    branch && field("Branch", commit && !isJoint ? `${branch} at ${commit.slice(0, 7)}` : branch),
    worktree && field("Worktree", run.worker ? `${worktree}, on ${run.worker}` : worktree),
    (checks.length > 0 || run.parts.length === 0) && field("Checks", checks.join("\n") || "none ran"),
    field("Cost", run.spend.map(costLine).join("\n") || "nothing: no agent was called"),
    run.strongRepair && field("Tiers", describeStrongRepair(run.strongRepair)),
    run.parts.length > 0 && field("Parts", partLines(run).join("\n")),
    ...run.warnings.map(({ message }) => field("Warning", message)),
    next && field("Next", next),
  ]
    .filter(Boolean)
    .join("\n");
}
