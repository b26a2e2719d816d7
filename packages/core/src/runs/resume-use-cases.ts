import * as Effect from "effect/Effect";
import type { z } from "zod";
import { attributed } from "../access/authorise.ts";
import { limitsFrom, runOverrun } from "../budgets/run-limits.ts";
import { isRefusal, refuse } from "../errors.ts";
import { refuseInFlight } from "../launch/admit.ts";
import { agentsIn, audition, refuseUncappable } from "../launch/casting.ts";
import type { Caller } from "../operations/operation.ts";
import { type Handlers, promised, rule, transact, type UseCase } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { liftHolds } from "../providers/availability.ts";
import { membersOf, rebilled } from "../providers/cast.ts";
import { refuseActive } from "../recovery/admission.ts";
import { causeOf } from "../recovery/policy.ts";
import { type Files, filesOf, recordOf, refuseLostWorktree, type Scene, sceneOf } from "../recovery/scene.ts";
import type { Workshop } from "../recovery/workshop.ts";
import { recoverVariables } from "../settings/environment.ts";
import { claimAddenda } from "../specs/addenda.ts";
import { saveSpec } from "../specs/backlog.ts";
import { claimedBy } from "../specs/status.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { listSome } from "../text/clip.ts";
import { slotFor } from "../workspaces/place.ts";
import { currentParts, familyCalls, familyOf, launchedAs, openParts, withParts } from "./family.ts";
import type { Frozen } from "./frozen.ts";
import { findRun } from "./lookup.ts";
import type { resumeOperations } from "./resume-operations.ts";
import { refuseOvertaken, resolve } from "./resume.ts";
import { forecastSteps, MAX_EDITED_FILES, withResolution } from "./resumption.ts";
import { hasEnded, type Run } from "./run.ts";
import { awaitsParts } from "./split.ts";
import { moveRun } from "./transitions.ts";
import type { Resumption } from "./view-schema.ts";
import { viewRun } from "./view.ts";

type Input = z.output<typeof resumeOperations.resumeRun.input>;

const forPart = (input: Input, runId: string): Input => ({ ...input, runId, expectedAttempt: undefined });
const NOTHING_NAMED = { answer: undefined, approve: [], recover: [], invalidate: [], overOldFailures: undefined };

function refuseStanding(reader: Reader, run: Run) {
  return (
    refuseActive(reader, run) ?? (hasEnded(run) ? refuseOvertaken(run, reader.runs.frozen(run.id), reader) : undefined)
  );
}

/** What the request would do to the run as the store has it. */
function judge(reader: Reader, input: Input, files: Files | null) {
  const run = findRun(reader, input);
  if (isRefusal(run)) return run;
  const refusal = refuseStanding(reader, run);
  if (refusal) return refusal;
  if (input.expectedAttempt !== undefined && input.expectedAttempt !== run.fence)
    return refuse(
      "runtime_not_resumable",
      `${run.id} has moved on since attempt ${input.expectedAttempt}, so nothing was done. Look at it again.`,
    );
  const record = recordOf(reader, run);
  const limits = limitsFrom(input, run);
  const resolution = resolve(record, files, familyCalls(reader, run), { ...input, limits });
  if (isRefusal(resolution)) return resolution;
  const attempts = withResolution(record, resolution);
  const resumption = {
    steps: forecastSteps({ ...record, attempts }, files),
    editedFiles: files?.edited.slice(0, MAX_EDITED_FILES) ?? [],
  };
  // Whoever asked hears the answer. A failure is tested again first, and the fixer hears it if that is still there.
  const mayBeHeard =
    (run.status === "failed" && causeOf(run.problem?.code) === "code" && run.problem?.code !== "no_changes") ||
    run.problem?.code === "environment_failed" ||
    run.problem?.code === "question";
  if (input.answer && !resolution.approved && !mayBeHeard && !resumption.steps.some(({ paid }) => paid))
    return refuse(
      "invalid_resume_request",
      `No agent of ${run.id} would hear that. Resume without it, and then say it with \`railyard revise ${run.deliveryId}\`.`,
    );
  const changed = attempts.filter((attempt) => !record.attempts.includes(attempt));
  return { run: { ...run, ...limits }, changed, rewinds: resolution.from !== undefined, resumption };
}

/** A run that had ended takes its specs back, unless another has taken them. */
function reclaimSpecs(tx: Transaction, run: Run, frozen: Frozen, now: string) {
  const specs = run.specIds.flatMap((id) => tx.specs.get(run.projectId, id) ?? []);
  const inFlight = refuseInFlight(tx.runs.unfinished(), specs);
  if (inFlight) return inFlight;
  for (const spec of specs) {
    saveSpec(tx, claimedBy(spec, run.id), now);
    claimAddenda(tx, spec, run.id, frozen.addenda);
  }
  return undefined;
}

/** A limit holds for a run and its parts together, so the others that wait at it look again. */
function shareLimits(tx: Transaction, run: Run, now: string) {
  const limits = limitsFrom({}, run);
  const others = familyOf(tx, run).filter(({ id }) => id !== run.id);
  for (const other of others) tx.runs.put({ ...other, ...limits });
  if (runOverrun(limits, familyCalls(tx, run))) return;
  const isStopped = ({ id, parentId, status, problem }: Run) =>
    parentId !== null && status === "waiting" && problem?.code === "budget" && openParts(tx, id).length === 0;
  for (const other of others.filter(isStopped)) moveRun(tx, { ...other, ...limits, resumeAt: now }, now);
}

const needsWord = ({ problem }: Run) => problem?.code === "question" || problem?.code === "approval";

/** For a run that waits only because its parts do: those that the request is for. */
function addressees(reader: Reader, run: Run, { answer, approve, choice, expectedAttempt }: Input) {
  const waiting = run.status === "waiting" ? openParts(reader, run.id) : [];
  const isWord = answer !== undefined || choice !== undefined || approve === true || approve.length > 0;
  const parts = waiting.filter((part) => needsWord(part) === isWord);
  // The run's own attempt would not tell one part's question from the next.
  if (waiting.length === 0 || (isWord ? parts.length === 1 && expectedAttempt === undefined : parts.length > 0))
    return parts;
  return refuse(
    "answer_required",
    `${run.id} waits for its parts. Name the one that this is for: ${waiting.map(({ id, part }) => `${id} (${part?.name})`).join(", ")}.`,
  );
}

/** Those that a run which has ended needs to go on. A race that has a finisher pays for no loser again. */
function partsToRevive(reader: Reader, scene: Scene) {
  const parts = hasEnded(scene.run) && awaitsParts(scene) ? currentParts(reader, scene.run.id, scene.attempts) : [];
  const isWon = parts.some(({ id, status }) => status === "succeeded" && reader.runs.frozen(id).fork?.isCandidate);
  return parts.filter(({ status }) => status === "cancelled" || (status === "failed" && !isWon));
}

const stepsOf = ({ part }: Run, { steps }: Resumption) =>
  steps.map((step) => ({ ...step, stepId: `${part?.name}/${step.stepId}` }));

/** Setting a write scope needs `admin`, and so does letting a file through it. */
function refuseWidening(reader: Reader, input: Input, { tiers }: Caller) {
  const run = findRun(reader, input);
  const approves = input.approve === true || input.approve.length > 0;
  if (isRefusal(run) || !approves || tiers.includes("admin")) return undefined;
  const isOutside = ({ id, status }: Run) =>
    status === "waiting" && reader.attempts.of(id).at(-1)?.result?.facts?.outsideScope;
  return withParts(reader, run).some(isOutside)
    ? refuse("tier_required", "Letting a file through the write scope needs the admin tier. Use a token that has it.", {
        tier: "admin",
      })
    : undefined;
}

export const editedByHand = (paths: readonly string[], ref: string) => ({
  code: "edited_by_hand",
  message: `${listSome(paths)} changed after the run stopped, by hand or by a repair. That state is kept in ${ref}.`,
});

/** Edits go under a ref before any step can write over them. */
async function saveEdits({ run, workspace }: Scene, files: Files | null) {
  if (!files?.edited.length) return [];
  const ref = await workspace.snapshot(`${run.fence}-edited`, files.tree);
  const warning = editedByHand(files.edited, ref);
  return run.warnings.some(({ message }) => message === warning.message) ? [] : [warning];
}

/** Going on without a variable of the launch would change what the checks see. With another value, that is the caller's choice. */
function compareSecrets({ run, frozen, env }: Scene) {
  const differing = recoverVariables(frozen, launchedAs(run.id, frozen), env).missing;
  const absent = differing.filter((name) => env[name] === undefined);
  if (absent.length > 0)
    return refuse(
      "invalid_resume_request",
      `${run.id} was launched with ${listSome(absent)}, which is not set here. Set it, and resume again.`,
    );
  const message = `The run went on with another value of ${listSome(differing)} than it was launched with.`;
  return differing.length === 0 || run.warnings.some((one) => one.message === message)
    ? []
    : [{ code: "variables_changed", message }];
}

export const resumeUseCases = (ports: Ports, workshop: Workshop): Handlers<typeof resumeOperations> => {
  const { store, scheduler, vault, clock } = ports;

  const survey = Effect.fnUntraced(function* (input: Input) {
    const load = rule(() => findRun(store.read, input));
    yield* load;
    yield* promised(() => workshop.reconcile(input.runId));
    const scene = sceneOf(ports, yield* load, input.env);
    yield* rule(() => refuseStanding(store.read, scene.run));
    const files = yield* promised(() => filesOf(scene));
    const { resumption } = yield* rule(() => judge(store.read, input, files));
    if (!files && !scene.isAdrift) yield* rule(() => refuseLostWorktree(scene));
    return { scene, files, resumption };
  });

  const checkProviders = Effect.fnUntraced(function* ({ run, frozen, env, remembered }: Scene, input: Input) {
    const { cast, loop, settings } = frozen;
    const agents = agentsIn(cast, loop);
    yield* rule(() => refuseUncappable(ports, run.projectId, agents, input));
    // A run is only ever given to a worker that bills as it was launched.
    const change =
      !remembered &&
      !frozen.onWorkers &&
      rebilled(agents, membersOf(yield* audition(ports, cast, agents, settings, env)));
    if (change)
      yield* Effect.fail(
        refuse(
          "provider_unavailable",
          `${run.id} was launched with ${change.was} billing for ${change.provider}, and these variables would make it ` +
            `${change.now}. Resume it from a shell with the same login or key.`,
        ),
      );
  });

  const partsFor = (input: Input) =>
    rule(() => findRun(store.read, input)).pipe(
      Effect.flatMap((run) => rule(() => addressees(store.read, run, input))),
    );

  const resumeOwn = Effect.fnUntraced(function* (input: Input) {
    const { scene, files } = yield* survey(input);
    yield* checkProviders(scene, input);
    const changedSecrets = yield* rule(() => compareSecrets(scene));
    const warnings = [...changedSecrets, ...(yield* promised(() => saveEdits(scene, files)))];

    // The parts that it needs go first, or it would find them as they were.
    const ofParts: Resumption["steps"] = [];
    for (const part of partsToRevive(store.read, scene)) {
      const plain = { ...forPart(input, part.id), ...NOTHING_NAMED };
      const hears =
        input.answer !== undefined && !isRefusal(judge(store.read, { ...plain, answer: input.answer }, null));
      ofParts.push(...stepsOf(part, yield* resume(hears ? { ...plain, answer: input.answer } : plain)));
    }

    const requeue = transact(store, (tx) => {
      const judged = judge(tx, input, files);
      if (isRefusal(judged)) return judged;
      const { run, changed, rewinds, resumption } = judged;
      const now = clock.now();
      const inFlight = hasEnded(run) && run.parentId === null && reclaimSpecs(tx, run, scene.frozen, now);
      if (inFlight) return inFlight;
      for (const attempt of changed) tx.attempts.put(attempt);
      // Answers that were kept for the step at which the run stopped would be out of date when it is reached again.
      if (rewinds) for (const { callId } of tx.turns.of(run.id)) tx.turns.remove(callId);
      if (run.problem?.code === "quota")
        liftHolds(
          tx,
          membersOf(scene.frozen.cast).map(({ provider }) => provider),
          now,
        );
      vault.set(launchedAs(run.id, scene.frozen), scene.env);
      shareLimits(tx, run, now);
      const slot = slotFor(run, tx.runs.unfinished());
      const fields = { problem: null, cancelRequested: false, slot, warnings: [...run.warnings, ...warnings] };
      return { run: moveRun(tx, { ...run, ...fields, status: "queued" }, now), resumption };
    });
    const woken = requeue.pipe(Effect.tap(() => promised(() => scheduler.wake(input.runId))));
    const { resumption } = yield* Effect.uninterruptible(woken);
    return { ...resumption, steps: [...ofParts, ...resumption.steps] };
  });

  const resume: (input: Input) => UseCase<Resumption> = Effect.fnUntraced(function* (input: Input) {
    const [first, ...rest] = yield* partsFor(input);
    if (!first) return yield* resumeOwn(input);
    const resumption = yield* resume(forPart(input, first.id));
    // A raised limit has let the others go on already.
    for (const { id } of rest)
      if (store.read.runs.get(id)?.status === "waiting") yield* resume(forPart(input, id)).pipe(Effect.ignore);
    return resumption;
  });

  const plan: (input: Input) => UseCase<Resumption> = Effect.fnUntraced(function* (input: Input) {
    const waiting = yield* partsFor(input);
    const own = waiting.length > 0 ? undefined : yield* survey(input);
    const steps: Resumption["steps"] = [];
    for (const part of own ? partsToRevive(store.read, own.scene) : waiting)
      steps.push(...stepsOf(part, yield* plan({ ...forPart(input, part.id), ...(own && NOTHING_NAMED) })));
    return { editedFiles: own?.resumption.editedFiles ?? [], steps: [...steps, ...(own?.resumption.steps ?? [])] };
  });

  return {
    planResume: plan,

    resumeRun: Effect.fnUntraced(function* (input, caller) {
      yield* rule(() => refuseWidening(store.read, input, caller));
      const resumption = yield* resume({ ...input, answer: input.answer && attributed(input.answer, caller) });
      return { ...viewRun(store.read, yield* rule(() => findRun(store.read, input))), resumption };
    }),
  };
};
