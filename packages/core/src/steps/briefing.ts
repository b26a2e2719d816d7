import { fillTemplate, type TemplateToken } from "../loops/template.ts";
import { changeFolder } from "../plans/openspec.ts";
import { renderPlan } from "../plans/plan.ts";
import { type Attempt, latestFact } from "../runs/attempt.ts";
import { renderBrief, renderTask } from "../runs/brief.ts";
import { clip, clipStart } from "../text/clip.ts";
import { bullets, fenced, paragraphs, section } from "../text/markdown.ts";
import { type Command, describeExit } from "../verification/command.ts";
import { examinationNotes } from "../verification/examination.ts";
import { latestOfWork } from "../verification/receipt.ts";
import type { Change } from "../workspaces/workspace.ts";
import { codeIn } from "./code.ts";
import type { StepContext } from "./context.ts";

const MAX_DIFF_CHARACTERS = 200_000;
const MAX_LISTED_FILES = 500;

/** What people have said to the run, each with the question that it answers. */
export const answersIn = (history: readonly Attempt[]) =>
  history.flatMap(({ result, resolution }) => {
    if (!resolution?.answer) return [];
    const asked = result?.kind === "wait" && result.problem.code === "question" && result.problem.message;
    return [asked ? `Question: ${asked}\nAnswer: ${resolution.answer}` : resolution.answer];
  });

const listChecks = (checks: readonly Command[]) =>
  fenced(checks.map(({ run, cwd }) => (cwd ? `${run}  # in ${cwd}` : run)).join("\n"), "sh");

function listChanges(changes: readonly Change[]) {
  const files = changes.slice(0, MAX_LISTED_FILES).map(({ status, path }) => `${status}: ${path}`);
  return paragraphs(
    bullets(files),
    changes.length > files.length && `… and ${changes.length - files.length} more files.`,
  );
}

/** For an agent that takes up stopped work without the session in which it was done. */
export async function workSoFar(context: StepContext) {
  const { job, workspace, retried, lastWords } = context;
  const { changes } = await codeIn(context, (await workspace.inspect()).tree);
  const report = latestFact(job.history, "report");
  const last = [...(retried?.result?.facts?.lastWords ?? []), ...lastWords];
  return section(
    "Summary of the work so far",
    paragraphs(
      changes.length > 0
        ? `These files have been changed:\n\n${listChanges(changes)}`
        : "No file has been changed yet.",
      report && `The last finished turn reported:\n\n${report}`,
      last.length > 0 && `The last things that were said and done before the stop:\n\n${fenced(last.join("\n"))}`,
    ),
  );
}

async function describeDiff(context: StepContext) {
  const { tree } = await context.workspace.inspect();
  const from = context.job.frozen.reviewFrom ?? context.job.run.baseCommit;
  const { changes, planFiles } = await codeIn(context, tree, from);
  const patch = await context.workspace.diff(from, tree, planFiles);
  return paragraphs(
    listChanges(changes),
    fenced(clip(patch, MAX_DIFF_CHARACTERS), "diff"),
    patch.length > MAX_DIFF_CHARACTERS && "The diff is cut short here. Read the remaining files in the folder.",
  );
}

/** Fills a prompt's tokens from the run so far. Each but `spec` is a whole section, or nothing. */
export function brief(context: StepContext, template: string) {
  const { frozen, history, receipts } = context.job;
  const { checks } = frozen.settings;
  const plan = latestFact(history, "plan");
  const examination = latestFact(history, "examination");
  const values: Record<TemplateToken, () => string | Promise<string>> = {
    spec: () => renderTask(frozen),
    request: () => renderBrief(frozen.brief),
    answers: () => section("What the spec's author has added", paragraphs(...answersIn(history))),
    checks: () =>
      section(
        "Checks",
        checks.length > 0
          ? `Railyard runs these on the finished change, and all must pass:\n\n${listChecks(checks)}`
          : "The project has no checks, so nothing will catch a mistake automatically.",
      ),
    plan: () =>
      section(
        "Plan",
        paragraphs(
          plan && renderPlan(plan),
          plan && frozen.change && `It is also in ${changeFolder(frozen.change)}, which Railyard ticks and archives.`,
        ),
      ),
    openspec: () =>
      frozen.change === null
        ? ""
        : section(
            "OpenSpec",
            "This repository keeps its requirements in openspec/specs. Read those that the spec touches, and list under " +
              "requirements each one that the change adds, modifies or removes. An added or modified one needs at least " +
              "one scenario, and a modified one replaces the old text and scenarios whole. List none if behaviour does " +
              "not change. Railyard writes the change folder from your reply.",
          ),
    feedback: () => section("What to deal with", latestFact(history, "feedback") ?? ""),
    report: () => section("The developer's report", paragraphs(...history.map(({ result }) => result?.facts?.report))),
    diff: async () => section("The change", await describeDiff(context)),
    receipt: () =>
      section(
        "What Railyard verified",
        paragraphs(
          ...(latestOfWork(receipts)?.checks ?? []).map(
            (result) => `\`${result.run}\` ${describeExit(result)}.\n\n${fenced(clipStart(result.output, 1500))}`,
          ),
          checks.length === 0 && "Nothing: the project has no checks.",
          examination && bullets(examinationNotes(examination)),
          examination?.weakened.length
            ? `Railyard found that the checks may prove less than they did. Judge whether the spec asks for each:\n\n${bullets(examination.weakened)}`
            : "",
        ),
      ),
  };
  return fillTemplate(template, (token) => values[token]());
}
