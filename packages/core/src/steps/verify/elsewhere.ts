import { programVariables } from "../../settings/environment.ts";
import type { Bench } from "../../verification/bench.ts";
import type { Command } from "../../verification/command.ts";
import { checkFresh, clearAway } from "../../verification/fresh-checkout.ts";
import { placeVariables, scratchSlot } from "../../workspaces/place.ts";
import type { StepContext } from "../context.ts";

function scratchBench({ job, bench, workspace }: StepContext, commit: string): Bench {
  const scratch = workspace.scratch(commit);
  const declared = programVariables(job.env, job.frozen.settings.variables);
  return {
    ...bench,
    workspace: scratch,
    env: { ...bench.env, ...placeVariables(scratch, scratchSlot(job.run.slot), declared) },
  };
}

/** Runs set-up and checks on a commit in a checkout that no agent has touched. */
export function checkElsewhere(
  context: StepContext,
  { commit, title, checks, quiet }: { commit: string; title: string; checks: readonly Command[]; quiet: boolean },
) {
  const { bench, job } = context;
  bench.log({ type: "notice", text: `${title}:` });
  return checkFresh(
    {
      ...scratchBench(context, commit),
      // The output of other code would be taken for this run's. It is in the evidence.
      log: (entry) => (quiet && entry.type === "output" ? undefined : bench.log(entry)),
    },
    { ...job.frozen.settings, checks },
  );
}

/** For an attempt that was cut short, and may have had one. */
export function clearFreshCheckout(context: StepContext) {
  const bench = scratchBench(context, context.job.run.baseCommit);
  const nextFolder = (label: string) => bench.nextFolder(`${label}-after-crash`);
  return clearAway({ ...bench, nextFolder }, context.job.frozen.settings.teardown);
}
