import { type BlueprintView, formatCost, oneLine, plainText, renderDesign } from "@railyard/core/api";
import { colours, table } from "./output.ts";

function nextStep({ id, stage, working, turns, remote, milestones, blocker, folder }: BlueprintView) {
  const run = (command: string) => `\`railyard ${command.replace("ID", id)}\``;
  if (working) return `A model is at work. ${run("blueprint show ID")} waits for it.`;
  if (stage === "interview")
    return turns.at(-1)?.by === "person"
      ? `Try again with ${run("blueprint say ID")}.`
      : `Answer with ${run('blueprint say ID "…"')}.`;
  if (stage === "specs")
    return `Approve it with ${run("blueprint specs ID")}, or change it with ${run('blueprint say ID "…"')}.`;
  if (stage === "ready") return `Create the project with ${run("blueprint create ID FOLDER")}.`;
  if (stage === "creating" || remote?.url === null) return `Finish it with ${run("blueprint create ID")}.`;
  const open = milestones.find(({ progress }) => progress.status !== "done" && progress.status !== "unplanned");
  if (open) return `In ${folder}, run ${run(`autopilot --milestone ${open.label}`)}.`;
  return blocker ?? `In ${folder}, plan the next milestone with ${run("milestone plan")}.`;
}

const milestoneTable = ({ milestones }: BlueprintView) =>
  table([
    ["MILESTONE", "STATUS", "DONE", "ON REVIEW", "RUNNING", "FAILED", "TITLE"],
    ...milestones.map(({ label, title, progress: { status, total, done, onReview, inProgress, failed } }) => [
      label,
      status,
      ...(status === "unplanned"
        ? ["-", "-", "-", "-"]
        : [`${done}/${total}`, onReview, inProgress, failed].map(String)),
      oneLine(title),
    ]),
  ]);

/** `full` adds the whole interview, and the drafted specs' text. */
export function blueprintReport(blueprint: BlueprintView, full = false) {
  const { id, stage, turns, design, drafts, failure, remote, cost } = blueprint;
  const isTalking = stage === "interview" || (stage === "specs" && drafts.length === 0);
  const shownTurns = full ? turns : isTalking ? turns.slice(-1) : [];
  const parts = [
    (full || (isTalking && stage === "specs")) && renderDesign(design),
    ...shownTurns.map(({ by, text, suggestions }) =>
      [`${by === "person" ? "You" : "Model"}: ${text}`, ...suggestions.map((one) => `  - ${oneLine(one)}`)].join("\n"),
    ),
    drafts
      .map(({ title, description, criteria }, index) =>
        full && description
          ? `${index + 1}. ${oneLine(title)}\n\n${description}\n\n${criteria.map((one) => `- [ ] ${one}`).join("\n")}\n`
          : `${index + 1}. ${oneLine(title)}${description ? "" : " (not written yet)"}`,
      )
      .join("\n"),
    stage === "created" && milestoneTable(blueprint),
    remote?.url && `Its origin is ${remote.url}.`,
    failure && `! ${failure.message}`,
  ];
  const body = plainText(parts.filter(Boolean).join("\n\n"));
  return `${body}\n\n${colours.dim(`${id}, ${formatCost(cost)} so far`)}\n${plainText(nextStep(blueprint))}`;
}
