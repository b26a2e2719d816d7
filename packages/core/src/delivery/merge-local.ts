import * as Effect from "effect/Effect";
import { refuse } from "../errors.ts";
import { promised, rule } from "../operations/use-case.ts";
import { listSome } from "../text/clip.ts";
import type { DeliveryContext } from "./context.ts";
import { prove } from "./proof.ts";
import { refuseOrphaned, targetOf } from "./stack.ts";
import { refuseFailedHead } from "./table.ts";

/** The base can move while the merge is being verified. It is then merged and verified again. */
const TRIES = 3;

const blocked = (reason: string, message: string) => Effect.fail(refuse("merge_local_blocked", message, { reason }));

/** Whether the base branch already holds the head: after a crash, or a merge by hand. */
export const isMergedLocally = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { history, ports } = context;
  const { commit } = yield* context.head;
  const base = yield* promised(() => history.tip(targetOf(ports.store.read, context.current()).branch));
  return base !== null && (yield* promised(() => history.contains(base, commit)));
});

/** Advances the base only to a tree that has passed the checks. The user's checkout is touched last, and only by a fast-forward. */
export const mergeLocally = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { history, ports, frozen } = context;
  const { id } = context.current();
  const head = yield* context.head;
  const { branch, waitsFor } = targetOf(ports.store.read, context.current());
  yield* rule(() => refuseOrphaned(ports.store.read, context.current()));
  if (waitsFor)
    return yield* blocked(
      "integration_branch_busy",
      `This is stacked on ${waitsFor.id}, which is ${waitsFor.decision}. Merge that first.`,
    );

  const cannotMerge = Effect.fnUntraced(function* (code: string, cause: string) {
    yield* context.change((delivery) => ({
      ...delivery,
      decision: "on_review",
      failure: { code, message: cause, blocked: true },
    }));
    const message = `${cause}\nNothing was changed. Have an agent bring it up to date with \`railyard update ${id}\`.`;
    return yield* Effect.fail(refuse("merge_failed", message, { reason: code }));
  });

  for (let tries = 1; !(yield* isMergedLocally(context)); tries++) {
    if (context.current().head?.proof === "failed") return yield* Effect.fail(refuseFailedHead(id));
    const base = yield* promised(() => history.tip(branch));
    if (base === null)
      return yield* blocked("unresolved_head", `There is no local branch ${branch}. Create it, then merge again.`);
    const { tree, conflicts } = yield* promised(() => history.merge(base, head.commit));
    if (conflicts.length > 0)
      return yield* cannotMerge("merge_conflict", `It conflicts with ${branch} in ${listSome(conflicts)}.`);

    const signingTimeoutMs = frozen.settings.signingTimeoutMinutes * 60_000;
    const message = `Merge branch '${head.branch}'\n\nRailyard-Delivery: ${id}\n`;
    const commit = yield* promised(() =>
      history.commit({ tree, parents: [base, head.commit], message, signingTimeoutMs }),
    );
    if (tree !== (yield* promised(() => history.treeOf(head.commit)))) {
      const run = yield* prove(context, commit, base, `Verify the merge into ${branch}`);
      if (run?.status === "failed")
        return yield* cannotMerge(
          "merge_checks_failed",
          `It passes alone, but not merged with ${branch}. ${run.problem?.message}`,
        );
      if (run && run.status !== "succeeded")
        return yield* blocked("status_unavailable", "The merge's checks were cut short. Merge again.");
    }

    const refusal = yield* promised(() => history.advance(branch, base, commit));
    if (refusal && (refusal.reason !== "head_changed" || tries === TRIES))
      return yield* blocked(refusal.reason, refusal.message);
  }
  return yield* context.change((delivery) => ({ ...delivery, failure: null }));
});
