import {
  count,
  type DeliveryView,
  describeRequest,
  examinationNotes,
  tierLines,
  formatCost,
  oneLine,
  type Packet,
  plainText,
} from "@railyard/core/api";
import { checkLine } from "./check-line.ts";
import { colours, field, indent, table } from "./output.ts";

const MAX_FILES = 30;
const MARKS = { met: "✓", exception: "~", blocked: "✗", pending: "✗", unreviewed: "·" };

export function deliveryReport(delivery: DeliveryView) {
  const { deliveryId, decision, head, pullRequest, failure, watchError, openComments } = delivery;
  const others = delivery.parts
    .filter(({ repositoryId }) => repositoryId !== delivery.repositoryId)
    .map((part) => [part.repositoryName, `${part.deliveryId} (${part.decision})`, part.prUrl ?? ""]);
  const paint = failure || decision === "implementation_failed" ? colours.red : colours.green;
  return [
    `${colours.bold(`${deliveryId} ${oneLine(delivery.title)}`)}  ${paint(decision)}`,
    failure && field("Why", failure.message),
    delivery.parts.length > 0 && field("In", `${delivery.repositoryName}, together with:\n${table(others)}`),
    head &&
      field(
        "Commit",
        `${head.commit.slice(0, 7)} for ${delivery.baseBranch}, ${head.proof === "verified" ? "verified" : `not verified (${head.proof})`}`,
      ),
    pullRequest &&
      field("PR", `${pullRequest.url}${pullRequest.checks === "none" ? "" : `, checks ${pullRequest.checks}`}`),
    openComments.length > 0 && field("Review", `${count(openComments.length, "comment")} to deal with`),
    watchError && field("Warning", `The forge cannot be read: ${watchError}`),
    ...delivery.warnings.map(({ message }) => field("Warning", message)),
    delivery.request && field("Request", describeRequest(delivery.request)),
    delivery.next && field("Next", delivery.next),
  ]
    .filter(Boolean)
    .join("\n");
}

const block = (title: string, lines: (string | false | null | undefined)[]) => {
  const body = lines.filter(Boolean).join("\n");
  return body && `${colours.bold(title)}\n${indent(plainText(body), 2)}`;
};

const criterionLines = (criteria: Packet["specs"][number]["criteria"]) =>
  criteria.map(
    ({ id, text, status, evidence }) =>
      `${MARKS[status]} ${id}  ${oneLine(text)}\n    ${status}${evidence ? `: ${oneLine(evidence)}` : ""}`,
  );

function verbLines({ verbs, delivery }: Packet) {
  const { deliveryId: id, legalActions } = delivery;
  const verb = (name: string, command: string, does: string | undefined) =>
    does && `${name.padEnd(16)} railyard ${command}\n    ${does}`;
  return [
    verb("Accept", `decide ${id} accept`, verbs.accept?.does),
    verb("Request changes", `revise ${id} "…"`, verbs.requestChanges?.does),
    verb("Discard", `decide ${id} discard`, verbs.discard?.does),
    verbs.fineControlOnly && `Actions: ${legalActions.join(", ")}`,
  ];
}

/** The review packet, with what was verified kept apart from what was only said. */
export function packetReport(packet: Packet) {
  const { "app-verified": verified, "ai-reported": reported, "reviewer-score": score } = packet.proof;
  const files = verified.files
    .slice(0, MAX_FILES)
    .map(({ path, added, removed }) => [added === null ? "binary" : `+${added} -${removed}`, oneLine(path)]);
  const shown = packet.delivery.warnings.map(({ message }) => message);
  return [
    deliveryReport({
      ...packet.delivery,
      next:
        packet.delivery.decision === "on_review" && !packet.delivery.failure && !packet.delivery.request
          ? null
          : packet.delivery.next,
    }),
    block(
      "Cautions",
      packet.cautions.map(({ message }) => `! ${message}`),
    ),
    ...packet.specs.map((spec) =>
      block(`Asked: #${spec.id} ${oneLine(spec.title)}${spec.delivered ? "" : " (not delivered)"}`, [
        spec.description.split("\n").slice(0, 12).join("\n"),
        ...criterionLines(spec.criteria),
      ]),
    ),
    block("Asked since", criterionLines(packet.requests)),
    block("Verified by Railyard", [
      ...verified.checks.map(checkLine),
      ...(verified.examination ? examinationNotes(verified.examination) : []),
      verified.checks.length === 0 && "No check ran.",
      `${count(verified.commits.length, "commit")}, ${count(verified.files.length, "file")} (${count(verified.testFiles.length, "test file")}), +${verified.linesAdded} -${verified.linesRemoved}`,
      table(files),
      verified.files.length > MAX_FILES && `… and ${verified.files.length - MAX_FILES} more`,
    ]),
    block("Reported by the agents, and not verified", [
      reported.summary ?? "They gave no account.",
      reported.review && `The reviewer: ${reported.review}`,
      ...reported.findings.map((finding) => `- ${finding}`),
    ]),
    block("The reviewer's own score", [
      score
        ? `${score.score} of 100 (${Object.entries(score.aspects)
            .map(([name, value]) => `${name.replaceAll("_", " ")} ${value}`)
            .join(", ")})`
        : "No model reviewed it.",
    ]),
    block(
      "Also",
      packet.warnings.filter(({ message }) => !shown.includes(message)).map(({ message }) => `- ${message}`),
    ),
    block("Cost", [formatCost(packet.cost), ...tierLines(packet)]),
    block("Decide", verbLines(packet)),
  ]
    .filter(Boolean)
    .join("\n\n");
}
