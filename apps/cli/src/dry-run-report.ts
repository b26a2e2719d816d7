import { type DryRun, oneLine, plainText } from "@railyard/core/api";
import { colours, indent } from "./output.ts";

function stepReport({ stepId, kind, agent, prompt, commands, variables, next }: DryRun["steps"][number]) {
  const who = agent && `${agent.role}: ${[agent.provider, agent.model, agent.effort].filter(Boolean).join(", ")}`;
  const body = [
    ...commands.map((line) => `$ ${line}`),
    ...Object.entries(variables).map(([name, value]) => `${name}=${JSON.stringify(value)}`),
    ...(prompt === null ? [] : [prompt.replace(/^/gm, "│ ")]),
    ...(next.length > 0 ? [next.map(({ on, to }) => `${on} → ${to}`).join(", ")] : []),
  ];
  const heading = `${colours.bold(stepId)} ${colours.dim(oneLine(`(${[kind, who].filter(Boolean).join("; ")})`))}`;
  return [heading, ...body.map((text) => indent(plainText(text), 2))].join("\n");
}

export const dryRunReport = ({ loopName, candidates, steps }: DryRun) =>
  [
    `${oneLine(loopName)}${candidates.length > 0 ? `, for each of ${candidates.join(", ")}` : ""}. Nothing is run or spent.`,
    ...steps.map(stepReport),
  ].join("\n\n");
