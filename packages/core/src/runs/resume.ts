import { type RunLimits, runOverrun } from "../budgets/run-limits.ts";
import { isTerminal } from "../delivery/delivery.ts";
import { workOf } from "../delivery/record.ts";
import { refuseLeased } from "../delivery/table.ts";
import { type RailyardError, refuse } from "../errors.ts";
import { asDelivered, deliveriesOf, ownId } from "../joint/shares.ts";
import { START } from "../loops/loop.ts";
import type { Call } from "../pricing/call.ts";
import type { Files, RunRecord } from "../recovery/scene.ts";
import { stepKinds } from "../steps/registry.ts";
import type { Reader } from "../storage/store.ts";
import { isTakenOver } from "../terminals/hold.ts";
import { latestFact, type Resolution } from "./attempt.ts";
import { decide, isExcusable, trailOf } from "./decide.ts";
import { latestFork } from "./family.ts";
import type { Frozen } from "./frozen.ts";
import { hasEnded, type Run } from "./run.ts";
import { awaitsParts } from "./split.ts";

export interface ResumeRequest {
  answer?: string;
  /** Step ids, or true for whichever step waits. */
  approve: string[] | true;
  choice?: string;
  overOldFailures?: boolean;
  recover: string[];
  invalidate: string[];
  limits: RunLimits;
}

const invalid = (message: string) => refuse("invalid_resume_request", message);

function goesToReviewer({ frozen: { loop }, attempts }: RunRecord, resolution: Resolution) {
  const trail = trailOf(loop, attempts).map((one, index, all) =>
    index === all.length - 1 ? { ...one, resolution } : one,
  );
  const next = decide({ loop, cancelRequested: false, attempts: trail });
  return next.kind === "ready" && next.steps.some(({ kind }) => kind === "review");
}

/**
 * Sends the run back: to the first step that was invalidated or, if its files were edited, to the step that judges them.
 * An answer that no writer has acted on yet still goes to one first. A reviewer must not come first: it would approve
 * files that are in no commit.
 */
export function withRewind(
  record: RunRecord,
  files: Files | null,
  resolution: Resolution,
  invalidate: readonly string[],
): Resolution {
  const { attempts } = record;
  const { loop } = record.frozen;
  const earlier = trailOf(loop, attempts).at(-1)?.resolution;
  const redo = [...new Set([...(earlier?.redo ?? []), ...invalidate])];
  const attempted = attempts.flatMap(({ stepId }) => loop.steps.find(({ id }) => id === stepId) ?? []);
  const invalidated = attempted.find(({ id, kind }) => kind !== START && redo.includes(id));
  const sinceWriter = attempts.slice(attempts.findLastIndex(({ result }) => result?.facts?.report !== undefined) + 1);
  const asksForChange = [...sinceWriter.map((one) => one.resolution), resolution].some(
    (word) => word?.answer && !word.approved,
  );
  const judge =
    files?.edited.length && (!asksForChange || goesToReviewer(record, resolution))
      ? attempted.findLast(({ kind }) => stepKinds.get(kind)?.judges)
      : undefined;
  return {
    ...resolution,
    answer: resolution.answer ?? earlier?.answer,
    excuses: resolution.excuses || earlier?.excuses,
    renews: resolution.renews || Boolean(earlier?.renews) || invalidated !== undefined,
    from: (invalidated ?? judge)?.id ?? earlier?.from,
    redo: redo.length > 0 ? redo : undefined,
  };
}

function refuseSteps({ run, frozen: { loop }, attempts }: RunRecord, { approve, recover, invalidate }: ResumeRequest) {
  const approved = approve === true ? [] : approve;
  if ([approved, recover, invalidate].some((ids) => new Set(ids).size < ids.length))
    return invalid("A step is named twice in one list. Name each once.");
  const at = trailOf(loop, attempts).at(-1)?.stepId;
  const stray = [...approved, ...recover].find((stepId) => stepId !== at);
  if (stray !== undefined)
    return invalid(`${run.id} did not stop at "${stray}"${at ? `, but at "${at}". Name that` : ". Name no step"}.`);
  const attempted = [...new Set(attempts.map(({ stepId }) => stepId))].filter((stepId) => stepId !== loop.finally);
  const unknown = invalidate.find((stepId) => !attempted.includes(stepId));
  return unknown === undefined
    ? undefined
    : invalid(`${run.id} has not run a step "${unknown}". It has run: ${attempted.join(", ") || "none"}.`);
}

/** Whether a person's request lets a run that is at rest go on, and the word to attach to its last attempt. */
export function resolve(record: RunRecord, files: Files | null, calls: readonly Call[], request: ResumeRequest) {
  const { run } = record;
  const { answer, approve, invalidate, overOldFailures } = request;
  const ranking = latestFact(record.attempts, "ranking") ?? [];
  // A candidate may also be named as the launch named it.
  const choice =
    ranking.find(({ provider, model }) => `${provider}:${model}` === request.choice)?.name ?? request.choice;
  if (run.status === "succeeded")
    return refuse("runtime_not_resumable", `${run.id} has succeeded. Its commit is on ${run.branch}.`);
  const misnamed = refuseSteps(record, request);
  if (misnamed) return misnamed;

  const waitsFor = run.status === "waiting" ? run.problem?.code : undefined;
  const approved = approve === true || approve.length > 0 || choice !== undefined;
  if (approved && waitsFor !== "approval")
    return invalid(`${run.id} does not wait for an approval. Resume it without one.`);
  const finishers = ranking.flatMap(({ name, commit }) => (commit ? name : []));
  if (choice !== undefined && !finishers.includes(choice))
    return invalid(`${run.id} has no finished candidate "${choice}". It has: ${finishers.join(", ") || "none"}.`);
  if (overOldFailures && !isExcusable(run, record.frozen, record.attempts))
    return invalid(
      `${run.id} did not stop at failures that the base has too, and no other can be overridden. \`railyard diagnose ${run.id}\` says what is wrong.`,
    );
  const word = { answer, approved, choice, excuses: overOldFailures, renews: run.status === "failed" };
  const resolution = withRewind(record, files, word, invalidate);
  const unanswered = !answer && !approved && resolution.from === undefined;
  if (waitsFor === "question" && unanswered)
    return refuse("answer_required", `${run.id} waits for an answer: \`railyard answer ${run.id} "…"\`.`);
  if (waitsFor === "approval" && unanswered)
    return refuse(
      "answer_required",
      `${run.id} waits for an approval: \`railyard answer ${run.id} --approve\`, or ${run.problem?.remedy || "answer with what to change"}.`,
    );
  const overrun = waitsFor === "budget" && runOverrun(request.limits, calls);
  if (overrun)
    return invalid(`${overrun.problem.message} Give it a higher one: \`railyard resume ${run.id} ${overrun.raise}\`.`);
  return resolution;
}

/** An ended run can go on only while its delivery still stands where the run left it. */
export function refuseOvertaken(run: Run, frozen: Frozen, reader: Reader): RailyardError | undefined {
  const delivery = reader.deliveries.get(run.deliveryId);
  if (!delivery || run.status === "succeeded") return undefined;
  const cannot = (cause: string) => refuse("runtime_not_resumable", `${run.id} cannot go on: ${cause}`);
  const parent = run.parentId === null ? undefined : reader.runs.get(run.parentId);
  if (parent) {
    const whole = { frozen: reader.runs.frozen(parent.id), attempts: reader.attempts.of(parent.id) };
    if (latestFork(whole.attempts)?.fence !== run.part?.attempt || !awaitsParts(whole))
      return cannot(`${parent.id}, of which it is a part, has gone on without it.`);
    return hasEnded(parent) ? refuseOvertaken(parent, whole.frozen, reader) : undefined;
  }
  if (run.purpose === "proof")
    return cannot("it only verified a commit. Merge again, or for pushed commits take the action poll-merge.");
  for (const seen of asDelivered(run)) {
    const own = reader.deliveries.get(seen.deliveryId) ?? delivery;
    if (isTerminal(own.decision)) return cannot(`its delivery is ${own.decision}. Run the spec again.`);
    const startedFrom = ownId(seen, frozen.merge?.replaces ?? frozen.merge?.parents[0] ?? run.baseCommit);
    if (run.fence > 0 && own.head && own.head.commit !== startedFrom)
      return cannot("its delivery has gone on without it. Run the spec again.");
  }
  if (workOf(reader, delivery.id).some((other) => !hasEnded(other) || (other.id !== run.id && isTakenOver(other))))
    return cannot("another run of its delivery has not ended. Wait for that, and look again.");
  return deliveriesOf(reader, run).map(refuseLeased).find(Boolean);
}
