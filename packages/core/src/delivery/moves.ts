import * as Effect from "effect/Effect";
import { releaseWorktrees } from "../cleanup/tidy.ts";
import { refuse } from "../errors.ts";
import type { MergeMethod, PullRequests } from "../forges/forge.ts";
import { refuseForSiblings, refuseIntegrated } from "../joint/siblings.ts";
import { observeSiblings } from "../joint/links.ts";
import { promised, rule, type UseCase } from "../operations/use-case.ts";
import { cancelRuns } from "../runs/cancel.ts";
import type { DeliveryContext } from "./context.ts";
import { createPullRequest, deliver } from "./deliver.ts";
import type { Decision, Move } from "./delivery.ts";
import { mayGoOnAlone } from "./findings.ts";
import { mergeLocally } from "./merge-local.ts";
import { withSuffixes } from "./names.ts";
import { cancelAutoMerge, observe } from "./observe.ts";
import { adoptStray } from "./open.ts";
import { isBorrowed, lineageRuns } from "./record.ts";
import { recoverDiverged } from "./recover.ts";
import { settingsFor } from "./settings.ts";
import { refuseStacked } from "./stack.ts";
import { refuseFailedHead } from "./table.ts";

export interface MoveOptions {
  method?: MergeMethod;
  whenReady?: boolean;
  allowSecrets?: string;
}

/** Observes, acts only if the pull request is still where the move expects it, and observes again. */
const onForge = Effect.fnUntraced(function* (
  context: DeliveryContext,
  from: Decision[],
  act: (pulls: PullRequests, number: number) => Promise<void>,
  before: UseCase<void> = Effect.void,
) {
  yield* observe(context);
  const { pullRequest, decision } = context.current();
  if (!pullRequest || !from.includes(decision)) return;
  yield* before;
  yield* context.pulls(pullRequest)((pulls) => act(pulls, pullRequest.number));
  yield* observe(context);
});

/** Railyard puts forward only what it has verified. */
const requireProof = (context: DeliveryContext) =>
  observeSiblings(context).pipe(
    Effect.andThen(rule(() => refuseForSiblings(context.ports.store.read, context.current(), "publish"))),
    Effect.andThen(requireOwnProof(context)),
  );

const requireOwnProof = (context: DeliveryContext) =>
  Effect.suspend(() => {
    const { id, head } = context.current();
    if (head?.proof === "pending")
      return Effect.fail(
        refuse("head_unverified", "Others have pushed commits, which are being verified. Try again when that is done."),
      );
    return head?.proof === "failed" ? Effect.fail(refuseFailedHead(id)) : Effect.void;
  });

function mergeOnForge(context: DeliveryContext, { method, whenReady = false }: MoveOptions) {
  const { mergeMethod } = settingsFor(context.ports.store.read, context.current());
  const merge = (pulls: PullRequests, number: number) =>
    pulls.merge(number, { commit: context.current().head?.commit ?? "", method: method ?? mergeMethod, whenReady });
  const armed = Effect.suspend((): UseCase<unknown> =>
    whenReady && context.current().decision === "pr_ready"
      ? context.change((now) => ({ ...now, watch: { ...now.watch, autoMerge: true } })).pipe(Effect.asVoid)
      : Effect.void,
  );
  const standsAlone = rule(() => refuseStacked(context.ports.store.read, context.current()));
  return onForge(context, ["pr_ready"], merge, Effect.andThen(requireProof(context), standsAlone)).pipe(
    Effect.andThen(armed),
  );
}

const publish = Effect.fnUntraced(function* (context: DeliveryContext) {
  yield* onForge(context, ["pr_draft"], (pulls, number) => pulls.publish(number), requireProof(context));
  const delivery = context.current();
  const { read } = context.ports.store;
  if (!settingsFor(read, delivery).autoMerge || !mayGoOnAlone(delivery.head, lineageRuns(read, delivery))) return;
  yield* mergeOnForge(context, { whenReady: true }).pipe(
    Effect.catch(({ message }) => context.warn("auto_merge_failed", message)),
  );
});

const reopen = Effect.fnUntraced(function* (context: DeliveryContext) {
  yield* onForge(context, ["pr_closed"], (pulls, number) => pulls.reopen(number));
  // A revision that ended while it was closed has not been pushed.
  if (context.current().decision === "pr_failed") yield* createPullRequest(context);
});

const stopProofs = (context: DeliveryContext) =>
  Effect.suspend(() =>
    cancelRuns(
      context.ports,
      context.ports.store.read.runs.ofDelivery(context.current().id).map(({ id }) => id),
    ),
  );

/** Lets go, and leaves the pull request open. One that the forge no longer has must not hold its rail for ever. */
const dismiss = (context: DeliveryContext, first: UseCase<unknown> = cancelAutoMerge(context)) =>
  first.pipe(
    Effect.catchIf(
      ({ details }) => details.notFound === true,
      ({ message }) => context.warn("pr_not_found", message),
    ),
    Effect.andThen(stopProofs(context)),
  );

const discard = Effect.fnUntraced(function* (context: DeliveryContext) {
  // The work may have been merged in another repository since it was last looked at.
  yield* observeSiblings(context).pipe(Effect.ignore);
  yield* rule(() => refuseIntegrated(context.ports.store.read, context.current()));
  if (isBorrowed(context.ports.store.read, context.current())) return yield* dismiss(context);
  yield* adoptStray(context);
  yield* dismiss(
    context,
    onForge(context, ["pr_draft", "pr_ready", "pr_failed"], (pulls, number) => pulls.close(number)),
  );
  // Whichever generation this is, the pull request was its lineage's own, and the spec and the branches go with it.
  yield* context.change((now) => ({ ...now, continuation: false, watch: { ...now.watch, autoMerge: false } }));
});

/** Asked for by a person, a look also gives commits that failed their checks another try. */
const poll = (context: DeliveryContext) =>
  context
    .change((now) => (now.head?.proof === "failed" ? { ...now, head: { ...now.head, proof: "pending" } } : now))
    .pipe(Effect.andThen(observe(context)));

/** Gives the user's checkout the head, on a branch that is exactly that commit. */
const checkOut = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { history, ports } = context;
  const head = yield* context.head;
  yield* releaseWorktrees(
    context,
    lineageRuns(ports.store.read, context.current()).filter(({ status }) => status === "succeeded"),
  );
  for (const branch of withSuffixes(head.branch)) {
    const tip = yield* promised(() => history.tip(branch));
    if (tip !== null && tip !== head.commit) continue;
    if (tip === null) yield* promised(() => history.createBranch(branch, head.commit));
    yield* promised(() => history.switchTo(branch));
    return yield* context.change((delivery) => ({ ...delivery, head: { ...head, branch } }));
  }
  return yield* Effect.fail(
    refuse("checkout_not_deliverable", `Every name like ${head.branch} is taken. Delete some.`),
  );
});

/** What each move does outside the store. The table says where the delivery then stands. */
export const effectsOf: Record<Move, (context: DeliveryContext, options: MoveOptions) => UseCase<unknown>> = {
  "create-pr": (context, { allowSecrets }) => createPullRequest({ ...context, allowedSecrets: allowSecrets }),
  deliver,
  publish,
  "poll-merge": poll,
  reopen,
  "merge-local": mergeLocally,
  discard,
  dismiss: (context) => dismiss(context),
  "acknowledge-no-changes": () => Effect.void,
  "recover-and-retry": recoverDiverged,
  "merge-pr": mergeOnForge,
  checkout: checkOut,
};
