import { clipStart, type Diagnosis, listSome, oneLine, plainText } from "@railyard/core/api";
import { type Command, Option } from "commander";
import { jsonOption, type JsonOptions, wholeNumber } from "../arguments.ts";
import { deliveryReport } from "../delivery-report.ts";
import { EXIT } from "../exit.ts";
import { colours, field, print, printJson, table } from "../output.ts";
import { callerVariables, openRun } from "../project.ts";
import type { Installation } from "../server-process.ts";

interface EvidenceOptions extends JsonOptions {
  section?: "summary" | "stdout" | "stderr" | "source";
  program?: number;
}

function diagnosisReport(diagnosis: Diagnosis) {
  const { runId, status, recommendation, message, cause, scope, completedSteps, failures, evidence, resumePhase } =
    diagnosis;
  const failed = failures.map(({ attempt, stepId, code }) => [`#${attempt}`, stepId, code]);
  return [
    `${colours.bold(runId)}  ${status}: ${colours.yellow(recommendation)}`,
    message && field("Stopped", clipStart(message.replace(/^`{3,}\n?/gm, "").trimEnd(), 2000)),
    cause && field("Cause", `the ${cause}`),
    scope.worktree && field("Worktree", scope.worktree),
    scope.editedFiles.length > 0 && field("Edited", listSome(scope.editedFiles)),
    field("Finished", completedSteps.join(", ") || "no step"),
    failed.length > 0 && field("Failures", table(failed)),
    field("Checks", evidence.checks.reason),
    field("Review", evidence.review.reason),
    resumePhase && field("Resumes", `at ${resumePhase}`),
    field("Advice", diagnosis.reason),
    field("Next", diagnosis.command),
  ]
    .filter(Boolean)
    .join("\n");
}

export function addDiagnoseCommands(program: Command, installation: Installation) {
  const aboutRun = (name: string, description: string) =>
    program.command(name).description(description).argument("<run>").addOption(jsonOption());

  aboutRun("diagnose", "say why a run stands where it does, and what to do next").action(
    async (runId: string, { json }: JsonOptions) => {
      const { api, address } = await openRun(installation, runId);
      const diagnosis = await api.diagnoseRun(address);
      return json ? printJson(diagnosis) : print(diagnosisReport(diagnosis));
    },
  );

  aboutRun("evidence", "list a run's attempts, calls, checks and repairs, or print one of them")
    .argument("[item]")
    .addOption(
      new Option("--section <name>", "source is a check's command or a call's prompt").choices([
        "summary",
        "stdout",
        "stderr",
        "source",
      ]),
    )
    .option("--program <n>", "for a call that ran several", wholeNumber(1, 1000))
    .action(async (runId: string, id: string | undefined, { section, program: sourceId, json }: EvidenceOptions) => {
      const { api, address } = await openRun(installation, runId);
      const rows = [["ITEM", "KIND", "WHAT"]];
      for (let cursor: string | null | undefined; cursor !== null;) {
        const page = await api.readEvidence({ ...address, id, section, sourceId, cursor, limit: 100 });
        cursor = page.nextCursor;
        if (json) printJson(page);
        else if (page.text === null) rows.push(...page.items.map((item) => [item.id, item.kind, oneLine(item.title)]));
        else process.stdout.write(plainText(page.text) + (cursor === null && !page.text.endsWith("\n") ? "\n" : ""));
      }
      if (!json && id === undefined) print(rows.length > 1 ? table(rows) : "No step has run yet.");
    });

  aboutRun("settle", "finish the delivery of a run that has succeeded; safe to repeat").action(
    async (runId: string, { json }: JsonOptions) => {
      const { api, address, variables } = await openRun(installation, runId);
      const delivery = await api.settleRun({ ...address, env: callerVariables(variables) });
      if (delivery.decision === "pr_failed") process.exitCode = EXIT.failed;
      return json ? printJson(delivery) : print(deliveryReport(delivery));
    },
  );

  aboutRun("dismiss", "leave an ended run out of `railyard runs`; nothing is deleted").action(
    async (runId: string, { json }: JsonOptions) => {
      const { api, address } = await openRun(installation, runId);
      const { dismissed } = await api.dismissRun(address);
      return json
        ? printJson({ runId, dismissed })
        : print(`${runId} is dismissed. \`railyard runs --all\` still lists it.`);
    },
  );
}
