import { layoutNote } from "../joint/steps.ts";
import { isStrong } from "../loops/loop.ts";
import { fillTemplate, tokensOf } from "../loops/template.ts";
import { parseToken, type SectionToken, type ValueToken } from "../loops/tokens.ts";
import { changeFolder } from "../plans/openspec.ts";
import { renderPlan } from "../plans/plan.ts";
import { type Attempt, latestFact } from "../runs/attempt.ts";
import { renderBrief, renderTask } from "../runs/brief.ts";
import type { Frozen } from "../runs/frozen.ts";
import { halt } from "../runs/problem.ts";
import type { Settings } from "../settings/settings.ts";
import { criteriaOf } from "../specs/spec.ts";
import { clip, clipStart } from "../text/clip.ts";
import { bullets, fenced, paragraphs, section } from "../text/markdown.ts";
import { type Command, describeExit, nameCommand } from "../verification/command.ts";
import { examinationNotes } from "../verification/examination.ts";
import { latestOfWork } from "../verification/receipt.ts";
import type { Change } from "../workspaces/workspace.ts";
import { codeIn, currentCode } from "./code.ts";
import type { StepContext } from "./context.ts";
import { resultsIn } from "./results.ts";

const MAX_DIFF_CHARACTERS = 200_000;
const MAX_LISTED_FILES = 500;
const MAX_STEP_CHARACTERS = 600;
const MAX_HISTORY_CHARACTERS = 6000;

/** What people have said to the run, each with the question that it answers. */
export const answersIn = (history: readonly Attempt[]) =>
  history.flatMap(({ result, resolution }) => {
    if (!resolution?.answer) return result?.facts?.answers ?? [];
    const asked = result?.kind === "wait" && result.problem.code === "question" && result.problem.message;
    return [
      ...(result?.facts?.answers ?? []),
      asked ? `Question: ${asked}\nAnswer: ${resolution.answer}` : resolution.answer,
    ];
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
  const { job, retried, lastWords } = context;
  const { changes } = await currentCode(context);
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

function describeHistory(history: readonly Attempt[]) {
  const steps = [...resultsIn(history).values()].map(({ stepId, outcome, visits, summary, output }) =>
    paragraphs(
      `### ${stepId}: ${outcome}${visits > 1 ? ` (the latest of ${visits})` : ""}`,
      fenced(clipStart(output || summary, MAX_STEP_CHARACTERS)),
    ),
  );
  while (paragraphs(...steps).length > MAX_HISTORY_CHARACTERS) steps.shift();
  return paragraphs(...steps);
}

/** What a launch fixes. */
export type Known = Pick<Frozen, "specs" | "addenda" | "brief" | "settings" | "loop" | "change">;

function fixedValues(frozen: Known) {
  const { checks } = frozen.settings;
  const ofSpecs = (read: (spec: Known["specs"][number]) => string[] | string) => () =>
    frozen.specs.flatMap(read).join("\n");
  return {
    spec: () => renderTask(frozen),
    "spec.id": ofSpecs(({ id }) => `${id}`),
    "spec.title": ofSpecs(({ title }) => title),
    "spec.description": ofSpecs(({ description }) => description),
    "spec.criteria": ofSpecs((spec) => criteriaOf(spec).map(({ text }) => text)),
    "spec.labels": ofSpecs(({ labels }) => labels),
    "spec.priority": ofSpecs(({ priority }) => priority),
    "run.changeId": () => frozen.change ?? "",
    request: () => renderBrief(frozen.brief),
    checks: () =>
      section(
        "Checks",
        checks.length > 0
          ? `Railyard runs these on the finished change, and all must pass:\n\n${listChecks(checks)}`
          : "The project has no checks, so nothing will catch a mistake automatically.",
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
  };
}

/** Undefined for a token whose value only the run can give. */
export function knownValue(frozen: Known, text: string) {
  const token = parseToken(text);
  if (token?.kind === "constant") return frozen.loop.constants?.find(([name]) => name === token.name)?.[1];
  return new Map(Object.entries(fixedValues(frozen))).get(text)?.();
}

type LiveToken = Exclude<SectionToken | ValueToken, keyof ReturnType<typeof fixedValues>>;

function liveValues(context: StepContext): Record<LiveToken, () => string | Promise<string>> {
  const { run, frozen, history, receipts } = context.job;
  const { checks } = frozen.settings;
  const plan = latestFact(history, "plan");
  const examination = latestFact(history, "examination");
  return {
    "run.id": () => run.id,
    "run.branch": () => run.branch ?? "",
    "run.baseCommit": () => run.baseCommit,
    "run.changedFiles": async () => {
      const { changes } = await currentCode(context);
      return changes.map(({ path }) => path).join("\n");
    },
    history: () => section("The steps so far", describeHistory(history)),
    answers: () => section("What the spec's author has added", paragraphs(...answersIn(history))),
    plan: () =>
      section(
        "Plan",
        paragraphs(
          plan && renderPlan(plan),
          plan && frozen.change && `It is also in ${changeFolder(frozen.change)}, which Railyard ticks and archives.`,
        ),
      ),
    feedback: () => section("What to deal with", latestFact(history, "feedback") ?? ""),
    report: () => section("The developer's report", paragraphs(...history.map(({ result }) => result?.facts?.report))),
    diff: async () => section("The change", await describeDiff(context)),
    receipt: () =>
      section(
        "What Railyard verified",
        paragraphs(
          ...(latestOfWork(receipts)?.checks ?? []).map(
            (result) => `${nameCommand(result)} ${describeExit(result)}.\n\n${fenced(clipStart(result.output, 1500))}`,
          ),
          checks.length === 0 && "Nothing: the project has no checks.",
          examination && bullets(examinationNotes(examination)),
          examination?.weakened.length
            ? `Railyard found that the checks may prove less than they did. Judge whether the spec asks for each:\n\n${bullets(examination.weakened)}`
            : "",
        ),
      ),
  };
}

/** A token's value, from the run so far. */
export async function valueOf(context: StepContext, text: string) {
  const { frozen, history } = context.job;
  const token = parseToken(text);
  if (token?.kind === "result")
    return `${resultsIn(history).get(token.stepId)?.[token.field] ?? (token.field === "visits" ? 0 : "")}`;
  return knownValue(frozen, text) ?? (await new Map(Object.entries(liveValues(context))).get(text)?.()) ?? "";
}

/** For what computes with a value, and would be misled by a part of it. */
export function wholeValueOf(context: StepContext, text: string) {
  const token = parseToken(text);
  if (token?.kind === "result" && token.field === "output" && resultsIn(context.job.history).get(token.stepId)?.isCut)
    throw halt(
      "value_too_long",
      `"${token.stepId}" printed more than 50,000 characters, so only a part of its output was kept.`,
      "Have that step do the test itself, with grep for example, and launch again",
    );
  return valueOf(context, text);
}

export const scopeNote = ({ writeScope }: Settings) =>
  section(
    "Write scope",
    writeScope.length > 0
      ? `Only files that these patterns take may change. Any other change stops the work.\n\n${bullets(writeScope)}`
      : "",
  );

/** A step's prompt, with its tokens filled in. Any agent may ask a question, so each is given the answers. */
export async function brief(context: StepContext, template: string) {
  const { job } = context;
  const filled = await fillTemplate(template, (token) => valueOf(context, token));
  const answers = !tokensOf(template).includes("answers") && (await valueOf(context, "answers"));
  return paragraphs(
    filled,
    answers,
    isStrong(job.step) && (await workSoFar(context)),
    layoutNote(job.run),
    scopeNote(job.frozen.settings),
  );
}
