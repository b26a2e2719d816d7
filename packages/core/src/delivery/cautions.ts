import type { Warning } from "../runs/problem.ts";
import { listSome } from "../text/clip.ts";
import { holdingCodes, outsideCodes } from "../verification/examination.ts";
import { isCodeFile, isTestFile } from "../weakening/files.ts";
import type { Head } from "./delivery.ts";

interface Evidence {
  proof: Head["proof"] | undefined;
  /** Of the runs. */
  warnings: Warning[];
  failedChecks: string[];
  failedRuns: string[];
  score: number | undefined;
  exceptions: string[];
  paths: string[];
}

/** Most serious first. */
export function cautionsFor({
  proof,
  warnings,
  failedChecks,
  failedRuns,
  score,
  exceptions,
  paths,
}: Evidence): Warning[] {
  const untested = paths.some(isCodeFile) && !paths.some(isTestFile);
  const all: [applies: boolean, code: string, message: string][] = [
    [proof === "unverified", "unverified", "It was made with no checks, so nothing was verified."],
    [proof === "pending", "unverified", "Others have pushed commits that are not verified yet."],
    [proof === "failed", "head_failed", "Its latest commit fails the checks."],
    [failedRuns.length > 0, "run_failed", `Not included, because it did not succeed: ${listSome(failedRuns)}.`],
    [failedChecks.length > 0, "ci_failed", `On the pull request, these checks fail: ${listSome(failedChecks)}.`],
    [score !== undefined && score < 50, "low_score", `The reviewer scored it ${score}.`],
    [
      score !== undefined && score >= 50 && score < 70,
      "human_review_advised",
      `The reviewer scored it ${score}. Read it closely.`,
    ],
    [exceptions.length > 0, "reviewer_flags", `The reviewer did not find these met: ${listSome(exceptions)}.`],
    [untested, "no_tests", "Code changed, and no test file did."],
  ];
  return [
    ...warnings.filter(({ code }) => code === "failures_overridden" || holdingCodes.includes(code)),
    ...all.filter(([applies]) => applies).map(([, code, message]) => ({ code, message })),
    ...warnings.filter(({ code }) => outsideCodes.includes(code)),
  ];
}

interface Generations {
  revisions: number;
  originalMicroUsd: number;
  revisionMicroUsd: number;
  originalPaths: string[];
  revisionPaths: string[];
}

/** Signs that revising has turned into other work, which a new spec would serve better. */
export function driftWarnings({
  revisions,
  originalMicroUsd,
  revisionMicroUsd,
  originalPaths,
  revisionPaths,
}: Generations): Warning[] {
  const outside = revisionPaths.filter((path) => !originalPaths.includes(path));
  const all: [applies: boolean, code: string, message: string][] = [
    [
      originalMicroUsd > 0 && revisionMicroUsd > originalMicroUsd / 2,
      "drift_cost",
      "Revisions have cost over half of the original.",
    ],
    [
      outside.length > revisionPaths.length / 2,
      "drift_scope",
      `Revisions mostly changed other files: ${listSome(outside)}.`,
    ],
    [revisions >= 3, "drift_count", `It has been revised ${revisions} times. A new spec may serve better.`],
  ];
  return all.filter(([applies]) => applies).map(([, code, message]) => ({ code, message }));
}
