import { programVariables } from "../../settings/environment.ts";
import type { Command } from "../../verification/command.ts";
import { checkFresh } from "../../verification/fresh-checkout.ts";
import { placeVariables, scratchSlot } from "../../workspaces/place.ts";
import type { Inquiry } from "./inquiry.ts";

/** Runs set-up and checks on a commit in a checkout that no agent has touched. */
export function checkElsewhere(
  { job, bench, settings, workspace }: Inquiry,
  { commit, title, checks, quiet }: { commit: string; title: string; checks: readonly Command[]; quiet: boolean },
) {
  const scratch = workspace.scratch(commit);
  const own = placeVariables(scratch, scratchSlot(job.run.slot), programVariables(job.env, settings.variables));
  bench.log({ type: "notice", text: `${title}:` });
  return checkFresh(
    {
      ...bench,
      workspace: scratch,
      env: { ...bench.env, ...own },
      // The output of other code would be taken for this run's. It is in the evidence.
      log: (entry) => (quiet && entry.type === "output" ? undefined : bench.log(entry)),
    },
    { ...settings, checks },
  );
}
