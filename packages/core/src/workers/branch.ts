import { messageOf } from "../errors.ts";
import { idAt } from "../joint/ids.ts";
import type { Ports } from "../ports.ts";
import type { StepResult } from "../runs/attempt.ts";
import { variablesOf } from "../runs/coordinator.ts";
import { workspaceRefOf } from "../runs/executor.ts";
import { addWarning } from "../runs/ledger.ts";
import type { Reported } from "../runs/job.ts";
import { gitVariables } from "../settings/environment.ts";
import { START } from "../loops/loop.ts";
import { membersOfRef } from "../workspaces/members.ts";

/**
 * Has the run's branch in the user's repository follow what a worker did. A commit counts only if it has arrived, and has the
 * tree that it is said to have, because that is the tree whose receipt is looked for.
 */
export async function acceptCommit(
  ports: Ports,
  { run, frozen, step }: Omit<Reported, "agent">,
  result: StepResult,
): Promise<StepResult> {
  const { store, freight, repositories, clock } = ports;
  const made = result.facts?.commit;
  if (!made && !(step.kind === START && run.hasBranch)) return result;
  const env = gitVariables(variablesOf(ports, run.id, frozen).env);
  const earlier = store.read.attempts.of(run.id).flatMap((attempt) => attempt.result?.facts?.commit?.id ?? []);
  try {
    for (const [index, { repository, branch }] of membersOfRef(workspaceRefOf(run, frozen)).entries()) {
      const history = repositories.history(repository, env);
      const commit = idAt(made?.id ?? earlier.at(-1) ?? run.baseCommit, index);
      if (made && (await history.treeOf(commit)) !== idAt(made.tree, index))
        throw new Error(`${commit} does not have the tree that was verified.`);
      const known = [run.baseCommit, ...earlier].map((id) => idAt(id, index));
      if (branch === null || (await freight.open(repository, env).placeBranch(branch, commit, known)) || !made)
        continue;
      const ref = await history.pin(`${run.id}/commit-${commit.slice(0, 12)}`, commit);
      const message = `The branch ${branch} is checked out or has been moved, so it was left alone. The run's commit is ${ref}.`;
      store.write((tx) => addWarning(tx, run.id, { code: "branch_left", message }, clock.now()));
    }
    return result;
  } catch (error) {
    const message = `What ${run.worker} made could not be taken into ${frozen.repository.path}: ${messageOf(error)}`;
    return { kind: "stop", problem: { code: "transfer_failed", message, remedy: "Remove the cause" } };
  }
}
