import {
  type Api,
  formatCost,
  oneLine,
  plainText,
  sourceOfSpec,
  type SpecIssue,
  type SpecView,
  type WritingView,
} from "@railyard/core/api";
import { colours, field, note, print } from "./output.ts";

export const numbers = (ids: readonly number[]) => ids.map((id) => `#${id}`).join(", ");

export function noteAdvice({ advice }: SpecView) {
  for (const { message } of advice) note(`${colours.yellow("advice:")} ${oneLine(message)}`);
}

function bodyOf(spec: SpecView) {
  const source = plainText(sourceOfSpec(spec));
  return source && `\n\n${source}`;
}

/** As `railyard spec save` reads it. */
export const markdownOf = (spec: SpecView) => `# ${oneLine(spec.title)}${bodyOf(spec)}`;

const ISSUE_STATES = {
  local: "",
  synced: "in step",
  differs: "not in step",
  pending: "waiting to be sent",
  parked: "not sent; `railyard sync` tries again",
  paused: "its connection is paused",
  gone: "gone",
  disconnected: "not connected",
};

export function describeIssue({ issue, state, notes }: SpecIssue) {
  const first = issue ? `${issue.key} (${issue.statusName}), ${ISSUE_STATES[state]}` : ISSUE_STATES[state];
  return [first, issue?.url ?? "", ...notes].map(oneLine).filter(Boolean).join("\n");
}

export async function printSpec(api: Api, spec: SpecView) {
  const { projectId, id, title, status, priority, labels, prerequisites, parentId } = spec;
  const { attachments } = await api.listAttachments({ projectId });
  const children = await Promise.all(spec.childIds.map((specId) => api.getSpec({ projectId, specId })));
  const { repositories } = await api.getProject({ projectId });
  const changed = repositories.filter((one) => spec.repositoryIds.includes(one.id));
  const fields = {
    status: `${status}, ${priority} priority`,
    issue: describeIssue(await api.getSpecIssue({ projectId, specId: id })),
    labels: oneLine(labels.join(", ")),
    in: repositories.length > 1 ? changed.map(({ name }) => name).join(", ") : "",
    needs: numbers(prerequisites),
    "part of": numbers(parentId === null ? [] : [parentId]),
    children: children
      .map((child) => {
        const needs = child.prerequisites.length > 0 ? `, needs ${numbers(child.prerequisites)}` : "";
        return `#${child.id} ${oneLine(child.title)} (${child.status}${needs})`;
      })
      .join("\n"),
    attached: attachments
      .filter((one) => spec.attachmentIds.includes(one.id))
      .map((one) => `${one.name} (${one.id})`)
      .join("\n"),
  };
  const facts = Object.entries(fields).flatMap(([name, value]) => (value ? field(name, value) : []));
  print([colours.bold(`#${id} ${oneLine(title)}`), ...facts].join("\n") + bodyOf(spec));
  noteAdvice(spec);
}

const PAINTS: Record<string, (line: string) => string> = { "+": colours.green, "-": colours.red, "@": colours.dim };

/** What it has come to, and what can be done next. */
export function printWriting({ id, status, stale, proposal, failure, reply, cost }: WritingView) {
  if (proposal) {
    if (proposal.summary) note(oneLine(proposal.summary));
    const lines = plainText(proposal.diff || "It changes nothing.").split("\n");
    print(lines.map((line) => PAINTS[line[0] ?? ""]?.(line) ?? line).join("\n"));
  }
  if (reply) print(`The model's last reply:\n${plainText(reply).trimEnd()}`);
  note(colours.dim(`Cost: ${formatCost(cost)}`));
  if (failure) note(`${colours.red("error:")} ${plainText(failure.message)}`);
  if (status === "dropped") note(`${id} has been dropped.`);
  if (stale) note(`The spec has been edited since, so this cannot be applied. Run \`railyard spec drop ${id}\`.`);
  else if (status === "proposed") note(`Run \`railyard spec apply ${id}\`, or \`railyard spec drop ${id}\`.`);
}
