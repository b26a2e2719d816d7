import { type Delivery, isTerminal } from "../delivery/delivery.ts";
import { holdingWarnings, standingWarnings } from "../delivery/findings.ts";
import { nextStepFor } from "../delivery/next-step.ts";
import { lineageRuns, workOf } from "../delivery/record.ts";
import { driftOf, refuseOrphaned, stackBelow, targetOf } from "../delivery/stack.ts";
import { isAccepted, partsOf, siblingsOf } from "../joint/siblings.ts";
import { standingReview } from "../runs/attempt.ts";
import { hasEnded, type Run } from "../runs/run.ts";
import { viewRun } from "../runs/view.ts";
import type { Spec } from "../specs/spec.ts";
import type { Reader } from "../storage/store.ts";
import { goesOnSoon } from "../system/wakefulness.ts";
import { isTakenOver } from "../terminals/hold.ts";
import { listSome } from "../text/clip.ts";
import { digest } from "../text/digest.ts";
import { type Autopilot, type AutopilotEntry, entryOf } from "./autopilot.ts";
import { describeCircle, inOrder, type Node } from "./order.ts";
import type { Sight, Work } from "./sight.ts";

/** They are about the machine, or about what a crash left in a worktree, and say nothing of the commit. */
const HARMLESS = ["no_git_identity", "base_ahead_locally", "changed_while_away", "half_done_undone"];
/** The head's own proof says whether this still holds: checks may have been adopted since. */
const OUTDATED = "unverified";
const LOWEST_SCORE = 70;
/** A base that others keep moving must not be chased for ever. */
const MAX_GENERATIONS = 20;

type Phase = Pick<Sight, "phase"> & Partial<Pick<Sight, "message" | "next" | "takesSlot">>;
type Memory = Pick<Autopilot, "projectId" | "specIds" | "entries">;

/** A new project's settings name no checks until some are adopted. Nothing is built on its work before that. */
const expectsChecks = (reader: Reader, { projectId }: Delivery) => reader.settings.get(projectId).checks !== undefined;

/** Why a person has to accept it. */
function objectionTo(reader: Reader, delivery: Delivery) {
  const { head, decision, pullRequest, watch, generation } = delivery;
  const runs = lineageRuns(reader, delivery).filter(
    ({ purpose, status }) => purpose === "work" && status === "succeeded",
  );
  if (head?.proof === "unverified")
    return expectsChecks(reader, delivery)
      ? "Nothing was verified: the project has yet to adopt checks."
      : "The project has no checks, so nothing was verified.";
  if (!runs.some(({ commit }) => commit === head?.commit)) return "Others have pushed commits to it.";
  const warning = standingWarnings(runs).find(({ code }) => code !== OUTDATED && !HARMLESS.includes(code));
  if (warning) return warning.message;
  if (head?.proof !== "verified") return "It is not verified.";
  const score = runs.flatMap(({ id }) => standingReview(reader.attempts.of(id))?.score ?? []).at(-1);
  if (score !== undefined && score < LOWEST_SCORE) return `The reviewer scored it ${score}.`;
  if (pullRequest?.checks === "failed")
    return `On the pull request, these checks fail: ${listSome(pullRequest.failedChecks)}.`;
  if (watch.openComments.length > 0) return "Its pull request has review comments.";
  if (decision === "pr_draft" && watch.published === pullRequest?.number)
    return "Its pull request has been made a draft again.";
  return generation > MAX_GENERATIONS ? `It has been updated or revised ${generation - 1} times.` : null;
}

/** Changes whenever there is a reason to try again what was refused. */
export const markOf = (reader: Reader, delivery: Delivery) =>
  digest(
    [delivery, ...siblingsOf(reader, delivery)].map(({ id, decision, head, failure, pullRequest, stackedOnId }) => [
      id,
      decision,
      head?.commit,
      failure?.code,
      pullRequest?.checks,
      stackedOnId,
    ]),
  ).slice(0, 12);

function workIn(reader: Reader, delivery: Delivery, rootIds: readonly string[]): Work {
  const { id, head, decision, repositoryId, pullRequest, failure } = delivery;
  const runs = lineageRuns(reader, delivery).filter(({ purpose }) => purpose === "work");
  const isOpen = !isTerminal(decision);
  const below = isOpen ? stackBelow(reader, delivery).filter((lower) => lower.decision !== "merged") : [];
  const drift = isOpen ? driftOf(reader, delivery) : null;
  return {
    deliveryId: id,
    runId: (workOf(reader, id).find(({ status }) => status !== "succeeded") ?? runs.at(-1))?.id ?? null,
    prUrl: pullRequest?.url ?? null,
    repositoryId,
    branch: head?.branch ?? null,
    isOwn: rootIds.includes(delivery.rootId),
    isVerified: head?.proof === "verified",
    isSound:
      isOpen &&
      !failure?.blocked &&
      (head?.proof === "verified" || (head?.proof === "unverified" && !expectsChecks(reader, delivery))) &&
      holdingWarnings(runs).length === 0 &&
      [delivery, ...below].every((one) => driftOf(reader, one) === null),
    restsOn: below.flatMap(({ specIds }) => specIds),
    drift,
    objection: isOpen && head ? objectionTo(reader, delivery) : null,
    mark: markOf(reader, delivery),
  };
}

function explained(reader: Reader, run: Run) {
  const { message, next } = viewRun(reader, run);
  return { message, next };
}

function whileUnfinished(reader: Reader, run: Run, now: string): Phase {
  if (!run.problem) return { phase: "working", takesSlot: true };
  // One that waits for a quota or a budget keeps its slot, so that no more are started into the same wait.
  const takesSlot = run.resumeAt !== null || run.status !== "waiting" || run.problem.code === "provider_off";
  return { phase: goesOnSoon(run, now) ? "working" : "waiting", takesSlot, ...explained(reader, run) };
}

function whileUndecided(reader: Reader, delivery: Delivery, now: string): Phase {
  const { decision, lease, untidy, failure, head } = delivery;
  const runs = workOf(reader, delivery.id);
  const held = runs.find(isTakenOver);
  if (held) return { phase: "waiting", ...explained(reader, held) };
  const unfinished = runs.find((run) => !hasEnded(run));
  if (unfinished) return whileUnfinished(reader, unfinished, now);
  // Nothing follows on the tidying after a cancel.
  const isTidying = untidy && !runs.some(({ status }) => status === "cancelled");
  if (lease || isTidying || decision === "building" || head?.proof === "pending") return { phase: "working" };
  if (head?.proof !== "verified" && !reader.runs.ofDelivery(delivery.id).every(hasEnded)) return { phase: "working" };
  const next =
    head?.proof === "unverified" && expectsChecks(reader, delivery)
      ? `Read the checks that it brings with \`railyard checks ${delivery.id}\`, and adopt them.`
      : nextStepFor(delivery, driftOf(reader, delivery));
  if (decision === "no_changes" && siblingsOf(reader, delivery).some((sibling) => sibling.head))
    return { phase: "built", next };
  if (decision === "no_changes") return { phase: "waiting", message: "Nothing was changed.", next };
  const failed = runs.find(({ status }) => status !== "succeeded");
  if (failed) return { phase: "failed", ...explained(reader, failed) };
  const orphaned = refuseOrphaned(reader, delivery);
  if (orphaned) return { phase: "waiting", message: orphaned.message };
  if (decision === "pr_closed")
    return { phase: "waiting", message: "Its pull request was closed without a merge.", next };
  const needsPerson =
    failure?.secrets ||
    ["tests_weakened", "branch_diverged", "head_failed", "checks_failed"].includes(failure?.code ?? "");
  return { phase: needsPerson ? "waiting" : "built", message: failure?.message, next };
}

function phaseOf(
  reader: Reader,
  node: Node<Spec>,
  delivery: Delivery | undefined,
  { rootIds, again }: AutopilotEntry,
  now: string,
): Phase {
  const { id, status } = node.spec;
  const own = delivery && rootIds.includes(delivery.rootId) ? delivery : undefined;
  // A spec gets one launch, unless a person asks for another.
  const spent = own !== undefined && isTerminal(own.decision) && !again;
  if (status === "cancelled") return { phase: "cancelled", message: "It was cancelled." };
  if (status === "done" && own && !isTerminal(own.decision) && (own.head || own.decision === "building"))
    return {
      phase: "waiting",
      message: "It is marked done, but its work is not merged.",
      next: `Accept ${own.id}. Or, if the base has that work, run \`railyard decide ${own.id} discard\`.`,
    };
  if (status === "done" || (spent && delivery?.decision !== "discarded")) {
    const lower = delivery?.decision === "merged" ? targetOf(reader, delivery).waitsFor : null;
    return lower
      ? { phase: "waiting", message: `It was merged into ${lower.id}, and is in the base only when that is.` }
      : { phase: "merged" };
  }
  if (delivery && !isTerminal(delivery.decision)) return whileUndecided(reader, delivery, now);
  if (spent) return { phase: "cancelled", message: "Its delivery was discarded." };
  if (node.circle) return { phase: "waiting", message: describeCircle(node.circle) };
  if (status === "draft")
    return { phase: "waiting", message: "It is a draft.", next: `Finish it, then run \`railyard spec ready ${id}\`.` };
  if (status !== "todo" && node.spec.ownerRunId === null)
    return {
      phase: "waiting",
      message: "It is under way elsewhere.",
      next: "Mark it done once it is, or set it to do.",
    };
  if (status !== "todo")
    return {
      phase: "waiting",
      message: "Its work is on a pull request that Railyard has let go of.",
      next: "Mark it done once that has merged.",
    };
  return node.inScope
    ? { phase: "unstarted" }
    : { phase: "waiting", message: "It is no part of this autopilot.", next: `Run it with \`railyard run ${id}\`.` };
}

export function specFinder(reader: Reader, projectId: string) {
  const known = new Map<number, Spec | undefined>();
  return (id: number) => (known.has(id) ? known : known.set(id, reader.specs.get(projectId, id))).get(id);
}

/** The latest generation of the delivery that has, or last had, the spec: one for each repository. */
export function deliveriesFor(reader: Reader, { ownerRunId }: Spec) {
  const delivery = reader.deliveries.get(reader.runs.get(ownerRunId ?? "")?.deliveryId ?? "");
  if (delivery?.jointRootIds.length) return partsOf(reader, delivery);
  return delivery ? reader.deliveries.lineage(delivery.rootId).slice(-1) : [];
}

/** Of work in several repositories, the part that has come least far stands for all. */
function leading(reader: Reader, parts: readonly Delivery[], now: string) {
  if (parts.length <= 1) return parts[0];
  const open = parts.filter(({ decision }) => !isTerminal(decision));
  const inPhase = (phase: Sight["phase"]) => open.find((part) => whileUndecided(reader, part, now).phase === phase);
  return (
    inPhase("working") ??
    inPhase("failed") ??
    inPhase("waiting") ??
    open.find((part) => part.head && objectionTo(reader, part)) ??
    open.find(({ head }) => head) ??
    open[0] ??
    parts.find((part) => !isAccepted(part)) ??
    parts.find(({ head }) => head)
  );
}

/** Where each spec stands, in the order of their prerequisites. */
export const survey = (reader: Reader, memory: Memory, now: string): Sight[] =>
  inOrder(specFinder(reader, memory.projectId), memory.specIds).map((node) => {
    const { spec, needs, inScope } = node;
    const entry = entryOf(memory, spec.id);
    const delivery = leading(reader, deliveriesFor(reader, spec), now);

    const { phase, message = null, next = null, takesSlot = false } = phaseOf(reader, node, delivery, entry, now);
    const work = delivery && phase !== "unstarted" ? workIn(reader, delivery, entry.rootIds) : null;
    const { id, title, repositoryIds } = spec;
    return { id, title, repositoryIds, needs, inScope, phase, message, next, takesSlot, work };
  });
