import {
  type AutopilotView,
  clip,
  firstLine,
  formatCost,
  type GraphNode,
  oneLine,
  plainText,
  type SpecStanding,
  standings,
} from "@railyard/core/api";
import { colours, indent, table } from "./output.ts";

const HEADINGS: Record<SpecStanding, string> = {
  merged: colours.green("Merged"),
  waiting: colours.yellow("Waits for you"),
  failed: colours.red("Failed"),
  blocked: "Held up",
  running: "Running",
  landing: "Being merged",
  queued: "Queued",
  cancelled: "Cancelled",
};

const nameOf = ({ id, title }: GraphNode) => `#${id} ${oneLine(title)}`;

export const progressLine = (spec: GraphNode) =>
  `${`#${spec.id}`.padEnd(5)}${spec.standing.padEnd(10)}${clip(oneLine(spec.title), 60)}` +
  colours.dim(spec.message ? `  ${clip(oneLine(firstLine(spec.message)), 160)}` : "");

function entry(spec: GraphNode) {
  const { message, next, cost, prUrl, standing, deliveryId } = spec;
  const aside = [
    cost.kind !== "none" && `cost ${formatCost(cost)}`,
    prUrl ?? (standing === "waiting" && deliveryId),
  ].filter(Boolean);
  const details = [message && clip(plainText(message), 600), next && `Next: ${plainText(next)}`].filter(Boolean);
  return [
    `  ${nameOf(spec)}  ${colours.dim(aside.join("  "))}`.trimEnd(),
    ...details.map((text) => indent(`${text}`, 4)),
  ].join("\n");
}

export const scopeOf = ({ label }: Pick<AutopilotView, "label">) =>
  label === null ? "the whole backlog" : oneLine(label);

export function autopilotReport(autopilot: AutopilotView) {
  const { status, message, next, cost, baseBranch } = autopilot;
  // A prerequisite from outside matters only while it holds something up.
  const specs = autopilot.specs.filter(({ inScope, standing }) => inScope || standing !== "merged");
  const groups = standings.flatMap((standing) => {
    const some = specs.filter((spec) => spec.standing === standing);
    return some.length === 0 ? [] : [`${HEADINGS[standing]} (${some.length})`, ...some.map(entry)].join("\n");
  });
  const end = [
    `The autopilot for ${scopeOf(autopilot)}, into ${oneLine(baseBranch)}, is ${status}. Cost: ${formatCost(cost)}.`,
    [message, next].filter(Boolean).join(" "),
  ];
  return [...groups, end.filter(Boolean).join("\n")].join("\n\n");
}

export const orderReport = (specs: readonly GraphNode[]) =>
  table([
    ["SPEC", "NEEDS", "NOW", "TITLE"],
    ...specs.map(({ id, needs, standing, title }) => [
      `#${id}`,
      needs.map((one) => `#${one}`).join(" "),
      standing,
      oneLine(title),
    ]),
  ]);
