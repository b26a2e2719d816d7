import * as Effect from "effect/Effect";
import { refuse } from "../errors.ts";
import { seenFrom } from "../joint/shares.ts";
import { promised } from "../operations/use-case.ts";
import type { DeliveryContext } from "./context.ts";
import { withSuffixes } from "./names.ts";
import { prePushApart } from "./pre-push.ts";
import { publishReceipt } from "./publish-receipt.ts";
import { refuseSecrets } from "./secret-guard.ts";
import { isReplaced } from "./stack.ts";

export const pushHead = Effect.fnUntraced(function* (
  context: DeliveryContext,
  name: string,
  branch: string,
  tip: string | null,
) {
  const { commit, runId } = yield* context.head;
  yield* refuseSecrets(context);
  const isOutdated =
    tip !== null &&
    (yield* isReplaced(context, tip)) &&
    !(yield* promised(() => context.history.contains(commit, tip)));

  const run = context.ports.store.read.runs.get(runId);
  const worktree = run?.worker === null ? seenFrom(run, context.repository.id).worktree : null;
  yield* promised(async (signal) => {
    const request = { remote: name, branch, commit, signal };
    const hookHasRun = await prePushApart(context, runId, request);
    await context.history.push({ ...request, worktree, hookHasRun, replaces: isOutdated ? tip : null });
  });
  yield* publishReceipt(context, name);
  return yield* context.change((delivery) => ({ ...delivery, remote: { name, branch, commit } }));
});

/** Whether a commit lies between the base and the head. */
export const isPartOfWork = ({ history, current }: DeliveryContext, commit: string) =>
  promised(async () => {
    const { head, baseCommit } = current();
    return (
      head !== null && (await history.contains(head.commit, commit)) && !(await history.contains(baseCommit, commit))
    );
  });

/** Pushes work that has no pull request yet. It looks first, and takes another name rather than someone else's branch. */
export const pushFresh = Effect.fnUntraced(function* (context: DeliveryContext, name: string) {
  const { history } = context;
  const { remote } = context.current();
  const { commit } = yield* context.head;
  for (const branch of withSuffixes(remote.branch)) {
    const tip = yield* promised((signal) => history.fetch(name, branch, signal));
    if (tip !== null && (yield* promised(() => history.contains(tip, commit))))
      return yield* context.change((delivery) => ({ ...delivery, remote: { name, branch, commit } }));
    if (tip === null || (yield* isPartOfWork(context, tip)) || (yield* isReplaced(context, tip)))
      return yield* pushHead(context, name, branch, tip);
    if (remote.commit !== null) break;
  }
  return yield* Effect.fail(
    refuse("push_rejected", `${remote.branch} on ${name} holds other work. Merge that in, or delete the branch there.`),
  );
});

/** A push must not publish commits that the work merely started from, and that its diff does not show. */
export const refuseUnpushedBase = Effect.fnUntraced(function* (
  context: DeliveryContext,
  remote: string,
  branch: string,
) {
  const { history } = context;
  const { id, baseCommit, stackedOnId } = context.current();
  const tip = yield* promised((signal) => history.fetch(remote, branch, signal));
  if (tip === null || (yield* promised(() => history.contains(tip, baseCommit)))) return;
  const remedy =
    stackedOnId === null
      ? `Push ${branch} first.`
      : `If the work below was squashed or replayed, run \`railyard update ${id}\`. If not, push that first.`;
  yield* Effect.fail(
    refuse(
      "push_rejected",
      `The work rests on commits that ${branch} on ${remote} lacks, and would publish them. ${remedy}`,
    ),
  );
});
