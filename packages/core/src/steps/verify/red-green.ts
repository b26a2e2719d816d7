import { isHalt } from "../../runs/problem.ts";
import { type CommandResult, commandOf, succeeded } from "../../verification/command.ts";
import type { Examination } from "../../verification/examination.ts";
import { agesOf } from "../../verification/old-failures.ts";
import { areSameCommands } from "../../verification/receipt.ts";
import { isTestFile } from "../../weakening/files.ts";
import type { Survey } from "../../weakening/survey.ts";
import type { Change } from "../../workspaces/workspace.ts";
import { checkElsewhere } from "./elsewhere.ts";
import type { Inquiry } from "./inquiry.ts";

const MAX_NAMED = 20;

interface Comparison {
  base: string;
  changes: readonly Change[];
  survey: Survey;
  /** Of the same checks, in order. */
  results: readonly CommandResult[];
  onBase: readonly CommandResult[];
}

async function onBasesCode(inquiry: Inquiry, { base, changes }: Comparison, results: CommandResult[]) {
  const tests = changes.filter(({ path }) => isTestFile(path));
  // A change to tests alone has just been run on the base's code.
  if (tests.length === changes.length) return results;
  const { tree, commit } = await inquiry.workspace.draft(base, tests, base);
  const checks = results.map(commandOf);
  const earlier = inquiry.receipts.findLast(
    (receipt) => receipt.kind === "red_green" && receipt.tree === tree && areSameCommands(receipt.checks, checks),
  );
  if (earlier) return earlier.checks;
  const title = "On the base's code, with the new tests";
  const ran = await checkElsewhere(inquiry, { commit, title, checks, quiet: true }).catch((error: unknown) => {
    if (!isHalt(error)) throw error;
  });
  return ran?.checks.length
    ? (await inquiry.record("red_green", tree, ran.checks, ran.altered.length === 0)).checks
    : [];
}

/**
 * Runs the checks that run tests on the base's code with the change's test files. `bent` are failures of the base that
 * those files alone make go away.
 */
export async function redThenGreen(inquiry: Inquiry, comparison: Comparison) {
  const { changes, survey, results, onBase } = comparison;
  const fresh = survey.fresh.filter(({ path }) => isTestFile(path));
  const mayBeBent =
    !onBase.every(succeeded) && changes.some(({ path, status }) => isTestFile(path) && status !== "added");
  if (!inquiry.settings.redGreen || (fresh.length === 0 && !mayBeBent)) return { redGreen: null, bent: [] };

  const runsTests = (_: unknown, index: number) =>
    Boolean(results[index]?.tests) || results.every(({ tests }) => !tests);
  const before = onBase.filter(runsTests);
  const after = await onBasesCode(inquiry, comparison, results.filter(runsTests));
  const bent = after.flatMap((result, index) => {
    const earlier = before[index];
    if (!mayBeBent || !earlier || succeeded(earlier)) return [];
    if (succeeded(result))
      return `\`${result.run}\` failed on the base, and the changes to test files alone make it pass`;
    return [];
  });
  if (fresh.length === 0 || after.length === 0) return { redGreen: null, bent };

  const ages = agesOf(after, "", before);
  const isOurs = (failure: string) => fresh.some(({ name }) => name && failure.includes(name));
  const failures = ages.flatMap(({ fresh: names, old }) => [...names, ...old.filter(isOurs)]);
  const isRed = failures.length > 0 || ages.some(({ age }) => age === "new");
  const redGreen: Examination["redGreen"] = {
    verdict: isRed ? "red" : ages.every(({ failure }) => failure.tests) ? "green" : "unclear",
    failures: failures.slice(0, MAX_NAMED),
  };
  return { redGreen, bent };
}
