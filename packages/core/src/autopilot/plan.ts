import { specNumbers } from "../specs/spec.ts";
import { type Autopilot, entryOf, isOpen } from "./autopilot.ts";
import type { Sight, Work } from "./sight.ts";
import type { GraphNode, SpecStanding } from "./view-schema.ts";

/** `mark` names the state that it was planned from. */
export type Task = { specId: number; mark: string } & (
  | { kind: "launch"; on: Sight | null }
  | { kind: "update" | "land"; deliveryId: string }
);

type Verdict = Pick<GraphNode, "standing" | "message" | "next">;
type Intent = Pick<
  Autopilot,
  "state" | "accept" | "stack" | "pauseAfterEach" | "hasLaunched" | "slots" | "landed" | "turn" | "entries" | "bases"
>;

export interface Limits {
  now: string;
  /** How many more deliveries may be undecided. */
  room: number;
}

const AS_IT_IS: Partial<Record<Sight["phase"], SpecStanding>> = {
  waiting: "waiting",
  failed: "failed",
  merged: "merged",
  cancelled: "cancelled",
};
const TRY_AGAIN = "Remove the cause, then run `railyard autopilot resume`.";
const goesOn = (standing: SpecStanding | undefined) =>
  standing === "running" || standing === "landing" || standing === "queued";

/** Whether a branch holds a spec's work, going by what the branch is known to have started from. */
function holds(intent: Intent, byId: Map<number, Sight>, carrier: Sight & { work: Work }, needed: Sight) {
  if (needed.phase !== "merged") return needed.id === carrier.id || carrier.work.restsOn.includes(needed.id);
  // Work in another repository is in no branch of this one.
  if (!needed.repositoryIds.includes(carrier.work.repositoryId)) return true;
  if (!carrier.work.isOwn) return false;
  // A local merge is not in the remote's branch, from which the carrier may have started.
  const isOnlyHere = needed.work?.prUrl === null && intent.bases[carrier.work.repositoryId]?.remote;
  if (!isOnlyHere && intent.landed.slice(0, entryOf(intent, carrier.id).since).includes(needed.id)) return true;
  const below = new Set(carrier.needs);
  for (const id of below) for (const further of byId.get(id)?.needs ?? []) below.add(further);
  return below.has(needed.id);
}

/** What an autopilot does next, and what it says of each spec. `sights` are in the order of their prerequisites. */
export function plan(intent: Intent, sights: readonly Sight[], limits: Limits) {
  const byId = new Map(sights.map((sight) => [sight.id, sight]));
  const accept = intent.accept && isOpen(intent);
  const restacks = (intent.stack || intent.accept) && isOpen(intent);
  const verdicts = new Map<number, Verdict>();
  const tasks: Task[] = [];
  const retries: string[] = [];
  const standingOf = (id: number | undefined) => verdicts.get(id ?? 0)?.standing;
  const isInHand = (sight: Sight) => sight.inScope && sight.work?.isOwn === true;

  /** The task, unless the same one has come to nothing and is not due again. */
  function attempt(task: Task, standing: SpecStanding, next: string | null): Verdict & { task?: Task } {
    const { setback } = entryOf(intent, task.specId);
    if (setback?.mark !== task.mark) return { standing, message: null, next: null, task };
    const { message, passing, retryAt } = setback;
    if (retryAt <= limits.now) return { standing, message, next: null, task };
    retries.push(retryAt);
    return passing ? { standing, message, next: null } : { standing: "waiting", message, next };
  }

  function whenBuilt(sight: Sight, work: Work): Verdict & { task?: Task } {
    const { id: specId, message, next } = sight;
    const { deliveryId, mark, drift, restsOn, objection } = work;
    const lower = byId.get(restsOn[0] ?? 0);
    const mayLand = accept && isInHand(sight) && objection === null;
    const waits: Verdict = { standing: "waiting", message: message ?? objection ?? "It is ready for review.", next };
    if (!isInHand(sight))
      return accept && !message && !objection
        ? { ...waits, message: "It is ready for review. An autopilot merges only what it has run itself." }
        : waits;
    if (drift && restacks) {
      // One that is about to merge would call for a second update.
      const isSettled = lower?.phase === "built" && lower.work?.isSound && standingOf(lower.id) === "waiting";
      if (drift === "merged" || isSettled)
        return attempt({ kind: "update", specId, deliveryId, mark: `${mark} ${lower?.work?.mark}` }, "running", next);
    }
    if (restsOn.length > 0 && (mayLand || (drift && restacks))) {
      const after = `It rests on ${specNumbers(restsOn.slice(0, 1))}`;
      if (goesOn(standingOf(lower?.id)))
        return { standing: "landing", message: `${after}, and follows that.`, next: null };
      if (mayLand) return { standing: "blocked", message: `${after}, and is merged after that.`, next: null };
    }
    if (!mayLand) return waits;
    // It has gained these since it was launched.
    const unmet = sight.needs.filter((id) => byId.get(id)?.phase !== "merged");
    return unmet.length > 0
      ? { standing: "blocked", message: `It is merged after ${specNumbers(unmet)}.`, next: null }
      : attempt({ kind: "land", specId, deliveryId, mark }, "landing", TRY_AGAIN);
  }

  function carrierFor(sight: Sight, needed: readonly Sight[]) {
    return needed.find((one) => {
      const { work } = one;
      if (!intent.stack || one.phase !== "built" || !work?.isSound || (accept && !work.isVerified)) return false;
      // A local merge is over before a stack on it would have begun.
      if (standingOf(one.id) === "landing" && !intent.bases[work.repositoryId]?.remote) return false;
      const isSameRepository = [...sight.repositoryIds, ...one.repositoryIds].every((id) => id === work.repositoryId);
      return isSameRepository && needed.every((other) => holds(intent, byId, { ...one, work }, other));
    });
  }

  const allowed = intent.pauseAfterEach ? Number(!intent.hasLaunched) : intent.slots;
  let slots = allowed - sights.filter(({ takesSlot, inScope }) => takesSlot && inScope).length;
  let { room } = limits;
  const cramped: number[] = [];
  let isRetrying = false;

  /** Any other prerequisite has a next step of its own. */
  function wayPast({ id }: Sight, stuck: readonly number[]) {
    const given = stuck.filter((one) => standingOf(one) === "cancelled");
    if (given.length === 0) return null;
    const drop = `take ${specNumbers(given)} off its prerequisites with \`railyard spec needs ${id}\``;
    return `Run discarded specs again with \`railyard autopilot resume --retry\`, or ${drop}.`;
  }

  function whenUnstarted(sight: Sight): Verdict & { task?: Task } {
    if (!isOpen(intent)) return { standing: "cancelled", message: "It was not started.", next: null };
    const needed = sight.needs.flatMap((id) => byId.get(id) ?? []);
    const open = needed.filter(({ phase }) => phase !== "merged").map(({ id }) => id);
    const on = open.length > 0 ? carrierFor(sight, needed) : null;
    if (on === undefined) {
      const stuck = open.filter((id) => !goesOn(standingOf(id)));
      // One that is under way may yet carry it, on top of those that are at rest.
      const mayBeCarried =
        intent.stack && stuck.length < open.length && stuck.every((id) => byId.get(id)?.phase === "built");
      return stuck.length === 0 || mayBeCarried
        ? { standing: "queued", message: `It starts after ${specNumbers(open)}.`, next: null }
        : { standing: "blocked", message: `It needs ${specNumbers(stuck)}.`, next: wayPast(sight, stuck) };
    }
    const launch: Task = { kind: "launch", specId: sight.id, on, mark: on?.work?.mark ?? "base" };
    const verdict = attempt(launch, "queued", TRY_AGAIN);
    if (verdict.standing === "waiting") return verdict;
    if (room <= 0) cramped.push(sight.id);
    if (room <= 0 || slots <= 0) return { standing: "queued", message: null, next: null };
    if (!verdict.task) {
      isRetrying = true;
      return verdict;
    }
    room--;
    slots--;
    return verdict;
  }

  for (const sight of sights) {
    const { id, phase, message, next, work } = sight;
    const isLanding = id === intent.turn && accept;
    const { task, ...verdict }: Verdict & { task?: Task } =
      phase === "unstarted"
        ? whenUnstarted(sight)
        : phase === "built" && work
          ? whenBuilt(sight, work)
          : { standing: AS_IT_IS[phase] ?? (isLanding ? "landing" : "running"), message, next };
    verdicts.set(id, verdict);
    if (task) tasks.push(task);
  }

  // One at a time is brought up to date and merged, so that the base advances only to what was verified.
  const holder = byId.get(intent.turn ?? 0);
  const keepsTurn = standingOf(holder?.id) === "landing" && holder?.work?.restsOn.length === 0;
  const turn = keepsTurn ? intent.turn : (tasks.find(({ kind }) => kind === "land")?.specId ?? null);
  const due = tasks.filter(({ kind, specId }) => kind !== "land" || specId === turn);

  const isBusy =
    due.length > 0 || isRetrying || sights.some(({ id }) => ["running", "landing"].includes(standingOf(id) ?? ""));
  for (const id of cramped)
    verdicts.set(id, {
      standing: "queued",
      message: "The limit on undecided work is reached.",
      next: isBusy ? null : "Decide on some of `railyard deliveries`, or raise railLimit.",
    });

  const isOver = sights.every(({ inScope, phase }) => !inScope || phase === "merged" || phase === "cancelled");
  const hasMore = sights.some(({ phase }) => phase === "unstarted");
  const pauses = intent.pauseAfterEach && intent.hasLaunched && !isBusy && hasMore;
  const state: Autopilot["state"] = !isOpen(intent) ? intent.state : isOver ? "done" : pauses ? "paused" : intent.state;
  const merged = sights.filter(({ phase }) => phase === "merged").map(({ id }) => id);
  return {
    verdicts,
    tasks: intent.state === "on" ? due : [],
    isBusy,
    wakeAt: retries.toSorted()[0] ?? null,
    state,
    turn,
    landed: [...new Set([...intent.landed, ...merged])],
  };
}
