import { z } from "zod";
import { totalCost } from "../pricing/cost.ts";
import { latestFact, latestSnapshot, standingReview } from "../runs/attempt.ts";
import type { Part } from "../runs/job.ts";
import { isHalt } from "../runs/problem.ts";
import { codeIn } from "../steps/code.ts";
import { defineStepKind, outcome, type StepContext } from "../steps/context.ts";
import { checkElsewhere } from "../steps/verify/elsewhere.ts";
import { type Inquiry, inquiryOf } from "../steps/verify/inquiry.ts";
import { clip, firstLine } from "../text/clip.ts";
import { bullets } from "../text/markdown.ts";
import { commandOf, describeExit, succeeded, summarize } from "../verification/command.ts";
import { findingCodes } from "../verification/examination.ts";
import { areSameCommands, latestOfWork } from "../verification/receipt.ts";
import { isTestFile } from "../weakening/files.ts";
import { describeLead, rank, type Standing } from "./standing.ts";

const MAX_LISTED = 200;
const FINDINGS = [...findingCodes, "acceptance_exception", "outside_scope", "changed_after_review", "review_overruled"];

function countLines(patch: string) {
  const lines = { linesAdded: 0, linesRemoved: 0 };
  let inHunk = false;
  for (const line of patch.split("\n"))
    if (line.startsWith("diff ") || line.startsWith("@@")) inHunk = line.startsWith("@@");
    else if (inHunk && line.startsWith("+")) lines.linesAdded++;
    else if (inHunk && line.startsWith("-")) lines.linesRemoved++;
  return lines;
}

async function measure({ job, workspace }: StepContext, { run, attempts, calls, receipts, agent }: Part) {
  const tree = latestSnapshot(attempts)?.tree ?? run.baseCommit;
  const { changes, planFiles } = await codeIn({ job: { ...job, history: attempts }, workspace }, tree);
  const results = latestOfWork(receipts)?.checks ?? [];
  const standing: Standing = {
    name: run.part?.name ?? run.id,
    runId: run.id,
    provider: agent.provider,
    model: agent.model,
    commit: run.commit,
    verified: run.verifiedTree !== null,
    failure: run.problem && clip(run.problem.message, 2000),
    checks: results.map(summarize),
    crossTests: [],
    findings: run.warnings.filter(({ code }) => FINDINGS.includes(code)),
    files: changes.slice(0, MAX_LISTED).map(({ path }) => path),
    ...countLines(await workspace.diff(run.baseCommit, tree, planFiles)),
    cost: totalCost(calls),
    activeMs: calls.reduce((sum, { activeMs }) => sum + activeMs, 0),
    report: latestFact(attempts, "report") ?? null,
    score: standingReview(attempts)?.score ?? null,
  };
  const withTests = results.filter(({ tests }) => tests);
  return {
    standing,
    // Tests that have never passed, or that were made weaker, are no measure for others.
    tests:
      standing.verified && !run.warnings.some(({ code }) => code === "tests_weakened")
        ? changes.filter(({ path, status }) => isTestFile(path) && status !== "deleted")
        : [],
    checks: (withTests.length > 0 ? withTests : results).map(commandOf),
  };
}

type Measured = Awaited<ReturnType<typeof measure>>;

/** One candidate's commit with another's test files laid over it, in a fresh checkout. */
async function crossTest(inquiry: Inquiry, own: Standing, code: string, { standing: other, tests, checks }: Measured) {
  const { tree, commit } = await inquiry.workspace.draft(code, tests, code);
  async function run() {
    const title = `The code of ${own.name}, with the tests of ${other.name}`;
    const ran = await checkElsewhere(inquiry, { commit, title, checks, quiet: true }).catch((error: unknown) => {
      if (!isHalt(error) || inquiry.signal.aborted) throw error;
    });
    return ran?.checks.length ? inquiry.record("cross", tree, ran.checks, ran.altered.length === 0) : undefined;
  }
  const receipt =
    inquiry.receipts.findLast((one) => one.tree === tree && areSameCommands(one.checks, checks)) ?? (await run());
  const failed = receipt?.checks.filter((check) => !succeeded(check)) ?? [];
  const failures = failed.flatMap((check) =>
    check.tests?.failures.length ? check.tests.failures : `\`${check.run}\` ${describeExit(check)}`,
  );
  return { of: other.name, passed: receipt ? failed.length === 0 : null, failures: failures.slice(0, 20) };
}

/** Its run is held until every candidate has ended. No model takes part. */
export const rankStep = defineStepKind({
  config: z.strictObject({}),
  outcomes: () => ["ranked", "failed"],
  pool: "checks",
  writes: true,
  checksElsewhere: true,
  async execute(context) {
    const inquiry = inquiryOf(context);
    const all: Measured[] = [];
    for (const part of context.job.parts) all.push(await measure(context, part));
    for (const { standing } of all)
      for (const other of all)
        if (standing.commit !== null && other.standing !== standing && other.tests.length > 0)
          standing.crossTests.push(await crossTest(inquiry, standing, standing.commit, other));

    const ranking = rank(all.map(({ standing }) => standing));
    if (ranking[0]?.commit) return outcome("ranked", describeLead(ranking), { ranking });
    const reasons = ranking.map(({ name, runId, failure }) => `${name} (${runId}): ${firstLine(failure ?? "")}`);
    const message = `No candidate got to a commit:\n\n${bullets(reasons)}`;
    const remedy = "To have all of them go on, remove the cause";
    return outcome("failed", "No candidate got to a commit", { ranking }, { code: "race_lost", message, remedy });
  },
});
