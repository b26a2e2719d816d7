import * as Effect from "effect/Effect";
import type { PullRequest } from "../forges/forge.ts";
import { runsOf } from "../joint/shares.ts";
import { promised } from "../operations/use-case.ts";
import { hasEnded } from "../runs/run.ts";
import type { DeliveryContext } from "./context.ts";
import { type Delivery, isTerminal } from "./delivery.ts";
import { startProof } from "./proof.ts";
import { recordOf } from "./pull-request.ts";
import { withWarning } from "./record.ts";
import { isReplaced, stackBelow } from "./stack.ts";
import { observed } from "./table.ts";

/** What the forge and the remote say, read together. */
interface Sighting {
  pr: PullRequest;
  /** The commit on the remote branch. */
  tip: string | null;
  /** The remote holds the delivery's commit, alone or with others' on top; or it lacks it; or it has been rewritten. */
  relation: "same" | "ahead" | "behind" | "diverged";
  baseCommit: string;
  /** Its pull request goes into a branch of its stack, or where the stack goes. */
  staysStacked: boolean;
}

/** The delivery as a sighting leaves it. */
function afterSighting(delivery: Delivery, { pr, tip, relation, baseCommit, staysStacked }: Sighting): Delivery {
  const { head, pullRequest } = delivery;
  if (!pullRequest || isTerminal(delivery.decision)) return delivery;
  const pushed = relation === "same" || relation === "ahead";
  const next: Delivery = {
    ...delivery,
    pullRequest: recordOf(pullRequest, pr),
    baseBranch: pr.baseBranch,
    stackedOnId: staysStacked ? delivery.stackedOnId : null,
    remote: { ...delivery.remote, commit: tip },
    watch: pr.state === "open" && !pr.draft ? { ...delivery.watch, published: pr.number } : delivery.watch,
  };
  if (!head) return pr.state === "merged" ? { ...next, decision: "discarded" } : next;
  // The push that follows a run is about to happen.
  if (delivery.lease?.move === "deliver" && relation === "behind" && pr.state === "open") return next;
  next.decision = observed(pr, pushed);

  if (pr.state === "merged" && !pushed) {
    const message = `The pull request was merged without ${head.commit.slice(0, 7)}, which stays on ${head.branch}.`;
    return withWarning(next, { code: "not_in_merge", message });
  }
  if (pr.state === "merged" && (pr.headCommit !== head.commit || head.proof === "pending" || head.proof === "failed")) {
    const message = `It was merged at ${pr.headCommit.slice(0, 7)}, with commits from others that Railyard has not verified.`;
    return withWarning(next, { code: "merged_unverified", message });
  }
  if (pr.state !== "open") return next;
  if (relation === "ahead" && tip !== null)
    return { ...next, baseCommit, failure: null, head: { ...head, commit: tip, proof: "pending" } };
  if (relation === "diverged") {
    const message = `Others have pushed to ${delivery.remote.branch} meanwhile, so ${head.commit.slice(0, 7)} cannot follow on.`;
    return { ...next, failure: { code: "branch_diverged", message, blocked: true } };
  }
  const unpushed = {
    code: "push_failed",
    message: `${head.commit.slice(0, 7)} is not on the pull request.`,
    blocked: false,
  };
  if (!pushed) return { ...next, failure: delivery.failure ?? unpushed };
  return { ...next, failure: head.proof === "failed" ? delivery.failure : null };
}

/** The base as the forge has it, for choosing checks and for telling the change from what it has merged in. */
const fetchBase = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { history } = context;
  const delivery = context.current();
  const located = yield* context.locate();
  const fetched =
    located && (yield* promised((signal) => history.fetch(located.baseRemote, delivery.baseBranch, signal)));
  return fetched ?? delivery.baseCommit;
});

const sight = Effect.fnUntraced(function* (context: DeliveryContext, pr: PullRequest) {
  const { history } = context;
  const { head, remote, baseCommit } = context.current();
  // The forge can lag behind a push, so where it disagrees, git decides. A merged branch may be gone, and cannot matter.
  const ask = pr.headCommit !== remote.commit && pr.state === "open" && remote.name !== null;
  const fetched = ask ? yield* promised((signal) => history.fetch(remote.name ?? "", remote.branch, signal)) : null;
  const tip = fetched ?? remote.commit;
  const stack = [context.current(), ...stackBelow(context.ports.store.read, context.current())];
  const staysStacked = stack.some((one) => [one.baseBranch, one.remote.branch].includes(pr.baseBranch));
  const sighting: Sighting = { pr, tip, relation: "same", baseCommit, staysStacked };
  if (!head || tip === head.commit) return sighting;
  const holds = (commit: string, ancestor: string) => promised(() => history.contains(commit, ancestor));
  if (tip === null) return { ...sighting, relation: "behind" } satisfies Sighting;
  // Once ours has been on the branch, whatever others make of it is adopted: more commits, a rebase, or a rewind.
  if (remote.commit !== head.commit && !(yield* holds(tip, head.commit))) {
    const rewound = remote.commit !== null && !(yield* holds(tip, remote.commit));
    const isOurs = !rewound && ((yield* holds(head.commit, tip)) || (yield* isReplaced(context, tip)));
    const relation = isOurs ? "behind" : "diverged";
    return { ...sighting, relation } satisfies Sighting;
  }
  const base = yield* fetchBase(context);
  const begins = yield* promised(() => history.mergeBase(tip, base));
  return { ...sighting, relation: "ahead", baseCommit: begins ?? baseCommit } satisfies Sighting;
});

/** Withdraws a merge that Railyard has asked for. */
export const cancelAutoMerge = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { pullRequest, watch, decision } = context.current();
  if (!pullRequest || !watch.autoMerge || isTerminal(decision)) return false;
  yield* context.pulls(pullRequest)((pulls) => pulls.cancelAutoMerge(pullRequest.number));
  yield* context.change((now) => ({ ...now, watch: { ...now.watch, autoMerge: false } }));
  return true;
});

/** Commits that others pushed are verified like any other. */
const verifyAdopted = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { head, decision } = context.current();
  const proving = runsOf(context.ports.store.read, context.current()).some(
    (run) => !hasEnded(run) && run.baseCommit === head?.commit,
  );
  if (head?.proof !== "pending" || proving || isTerminal(decision)) return;
  const run = yield* startProof(context, head.commit, yield* fetchBase(context), `Verify ${head.commit.slice(0, 7)}`);
  if (!run)
    yield* context.change((now) =>
      now.head?.commit === head.commit ? { ...now, head: { ...head, proof: "unverified" } } : now,
    );
});

/**
 * Looks at the pull request and records what it sees. Without the lease (`unlessChanged`), the sighting is dropped if
 * anything else has written meanwhile.
 */
export const observe = Effect.fnUntraced(function* (
  context: DeliveryContext,
  options: { unlessChanged?: boolean } = {},
) {
  const before = context.current();
  const { pullRequest } = before;
  if (!pullRequest) return null;
  const pr = yield* context.pulls(pullRequest)((pulls) => pulls.get(pullRequest.number));
  const sighting = yield* sight(context, pr);
  const now = context.current();
  if (options.unlessChanged && now.version !== before.version) return null;
  if (JSON.stringify(afterSighting(now, sighting)) !== JSON.stringify(now))
    yield* context.change((delivery) => afterSighting(delivery, sighting));
  const { id, head } = context.current();
  if (
    (head?.proof === "pending" || head?.proof === "failed") &&
    pr.state === "open" &&
    (yield* cancelAutoMerge(context))
  ) {
    const message = `Others pushed, so the merge was called off. Once that is verified, run \`railyard merge ${id} --auto\`.`;
    yield* context.warn("auto_merge_cancelled", message);
  }
  yield* verifyAdopted(context);
  return pr;
});
