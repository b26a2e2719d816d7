import * as Effect from "effect/Effect";
import { refuse } from "../errors.ts";
import { promised } from "../operations/use-case.ts";
import { listSome } from "../text/clip.ts";
import type { DeliveryContext } from "./context.ts";
import { createPullRequest } from "./deliver.ts";
import { proofOf } from "./findings.ts";
import { observe } from "./observe.ts";
import { prove } from "./proof.ts";

/** Merges what others pushed into the head, verifies the result, and pushes that. No agent takes part. */
export const recoverDiverged = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { history, frozen } = context;
  yield* observe(context);
  const { id, failure, remote, baseCommit } = context.current();
  const head = yield* context.head;
  const theirs = remote.commit;
  if (failure?.code !== "branch_diverged" || theirs === null) return yield* createPullRequest(context);

  const stuck = (cause: string) =>
    Effect.fail(refuse("merge_failed", `${cause} Have an agent resolve it with \`railyard update ${id}\`.`));
  const { tree, conflicts } = yield* promised(() => history.merge(head.commit, theirs));
  if (conflicts.length > 0)
    return yield* stuck(`What others pushed conflicts with this work in ${listSome(conflicts)}.`);
  const message = `Merge what was pushed to ${remote.branch}\n`;
  const signingTimeoutMs = frozen.settings.signingTimeoutMinutes * 60_000;
  const commit = yield* promised(() =>
    history.commit({ tree, parents: [head.commit, theirs], message, signingTimeoutMs }),
  );
  const run = yield* prove(context, commit, baseCommit, `Verify the merge with ${remote.branch}`);
  if (run && run.status !== "succeeded")
    return yield* stuck(`Merged with what others pushed, it does not pass. ${run.problem?.message}\n`);
  yield* promised(() => history.pin(`${id}/${commit.slice(0, 12)}`, commit));
  yield* context.change((delivery) => ({
    ...delivery,
    failure: null,
    head: { ...head, commit, runId: run?.id ?? head.runId, proof: run ? proofOf(run) : "unverified" },
  }));
  return yield* createPullRequest(context);
});
