import { describeRepair, listSome, oneLine, plainText, type Recovery } from "@railyard/core/api";
import { colours, field, table } from "./output.ts";

function inspection({
  status,
  reason,
  repositories,
  editedFiles,
  checks,
  attempts,
}: Extract<Recovery, { action: "inspect" }>) {
  const steps = attempts.map((one) => [`#${one.attempt}`, one.stepId, one.status, oneLine(one.summary ?? "")]);
  return [
    field("Status", reason === null ? status : `${status}: ${reason}`),
    ...repositories.map(({ worktree }) => field("Worktree", worktree ?? "none")),
    ...(editedFiles.length > 0 ? [field("Edited", listSome(editedFiles))] : []),
    field("Checks", table(checks.map(({ checkId, run }) => [checkId, oneLine(run)])) || "none"),
    field("Attempts", table(steps) || "none"),
  ].join("\n");
}

/** One page of an answer. */
export function recoveryReport(answer: Recovery) {
  if (answer.action === "inspect") return inspection(answer);
  if (answer.action === "list_files")
    return answer.entries.map(({ path, type }) => oneLine(path) + (type === "folder" ? "/" : "")).join("\n");
  if (answer.action === "read_file" || answer.action === "diff")
    return plainText(answer.text).replace(/\n$/, "") + (answer.cut ? " … (the line goes on)" : "");
  if (answer.action === "history")
    return table(
      answer.repairs.map((one) => [one.operationId, one.status, oneLine(describeRepair(one)), oneLine(one.reason)]),
    );
  const { status, output, operationId } = answer.repair;
  const paint = status === "applied" || status === "passed" ? colours.green : colours.red;
  const said = plainText(output).replace(/^`{3,}\n?/gm, "");
  return `${said}\n\n${paint(status)}${answer.replayed ? " earlier, and not done again" : ""} (${operationId})`;
}
