import * as Effect from "effect/Effect";
import type { z } from "zod";
import type { Desk } from "../delivery/desk.ts";
import { isRefusal, refuse } from "../errors.ts";
import { deliveriesOf } from "../joint/shares.ts";
import { acceptedBlockers } from "../joint/steps.ts";
import { continueDelivery } from "../launch/continue.ts";
import { END, stepIn } from "../loops/loop.ts";
import type { Caller } from "../operations/operation.ts";
import { type Handlers, promised, rule, transact, type UseCase } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { filesOf, recordOf, type RunRecord } from "../recovery/scene.ts";
import { latestSnapshot } from "../runs/attempt.ts";
import { untilRun } from "../runs/cancel.ts";
import { trailOf } from "../runs/decide.ts";
import { findRun } from "../runs/lookup.ts";
import { resumeOperations } from "../runs/resume-operations.ts";
import { editedByHand } from "../runs/resume-use-cases.ts";
import { MAX_EDITED_FILES } from "../runs/resumption.ts";
import { isAtRest, type Run } from "../runs/run.ts";
import { viewRun } from "../runs/view.ts";
import { stepKinds } from "../steps/registry.ts";
import type { Transaction } from "../storage/store.ts";
import { isTakenOver } from "./hold.ts";
import type { terminalOperations } from "./operations.ts";
import { saveHold, sceneWith } from "./take-over.ts";

type Input = z.output<typeof terminalOperations.handBackRun.input>;

/** The person has done the work of the writer at which the run stopped, so it goes on after that step. */
function skipWriter(tx: Transaction, { frozen: { loop }, attempts }: RunRecord) {
  const last = trailOf(loop, attempts).at(-1);
  const step = last?.result?.kind === "outcome" ? undefined : stepIn(loop, last?.stepId);
  if (!last || !step || !stepKinds.get(step.kind)?.finishable) return;
  const next = stepIn(loop, loop.edges.find(({ from, on }) => from === step.id && on === "done")?.to);
  if (next && next.kind !== END)
    tx.attempts.put({ ...last, resolution: { approved: false, renews: false, ...last.resolution, from: next.id } });
}

/** The files are under a ref before the hold is lifted. Whatever cuts this short, the run is then held or stopped. */
export const handBack = Effect.fnUntraced(function* (
  ports: Ports,
  desk: Desk,
  { note, stop, env, ...address }: Input,
  caller: Caller,
  { resumeRun }: Handlers<typeof resumeOperations>,
) {
  const { store, terminals, clock } = ports;
  const { runId } = address;
  const current = rule(() => findRun(store.read, address));
  if (note && stop)
    return yield* Effect.fail(
      refuse("invalid_request", "A run that stays stopped hears no note. Give one of the two."),
    );
  if (!isTakenOver(yield* current))
    return yield* Effect.fail(
      refuse("not_taken_over", `Nobody has taken ${runId} over. \`railyard runs ${runId}\` says where it stands.`),
    );
  yield* promised(() => terminals.closeWhere((one) => one.runId === runId));
  yield* promised(() => ports.scheduler.cancel(runId));

  const scene = sceneWith(ports, yield* untilRun(store, runId, isAtRest), env);
  const { run, workspace } = scene;
  const files = yield* promised(() => filesOf(scene));
  const edits = files?.edited.length
    ? { ...files, ref: yield* promised(() => workspace.snapshot(`${run.fence}-edited`, files.tree)) }
    : undefined;
  const warnings = edits ? [editedByHand(edits.edited, edits.ref)] : [];
  const answer = (id: string) =>
    rule(() => findRun(store.read, { runId: id })).pipe(
      Effect.map((now) => ({
        run: viewRun(store.read, now),
        editedFiles: edits?.edited.slice(0, MAX_EDITED_FILES) ?? [],
        snapshot: edits?.ref ?? null,
      })),
    );
  function lift(tx: Transaction, added: typeof warnings) {
    const held = findRun(tx, address);
    if (isRefusal(held)) throw held;
    const fresh = added.filter(({ message }) => !held.warnings.some((one) => one.message === message));
    return saveHold(tx, { ...held, takenOverAt: null, warnings: [...held.warnings, ...fresh] }, clock.now());
  }

  if (run.status === "succeeded") {
    const message = `What was changed by hand after it had succeeded is not in its commit. It is kept in ${edits?.ref}.`;
    if (stop || !(edits || note)) {
      yield* transact(store, (tx) => lift(tx, edits ? [{ code: "edits_not_delivered", message }] : []));
      return yield* answer(runId);
    }
    const [blocker] = acceptedBlockers(run, edits?.edited.map((path) => ({ path })) ?? []);
    if (blocker)
      return yield* Effect.fail(
        refuse(
          "invalid_revision_target",
          `${blocker.message} ${runId} is still yours: hand it back then, or with --stop.`,
        ),
      );
    const goOn: UseCase<Run> = Effect.gen(function* () {
      const [started] = yield* continueDelivery(ports, {
        projectId: run.projectId,
        deliveryId: run.deliveryId,
        kind: "revision",
        brief: { note, handedBack: edits?.tree },
        options: { env },
        caller,
        handBack: { warnings, lift: (tx) => void lift(tx, []) },
      });
      // The new run has the edits, and they would keep this worktree from ever being tidied away.
      const verified = latestSnapshot(scene.attempts)?.tree;
      if (edits && verified)
        yield* promised(async () => {
          // Starting that run took a while, in which an editor may have saved again.
          if ((await workspace.inspect()).tree === edits.tree) await workspace.restore(verified);
        }).pipe(Effect.ignoreCause);
      return started;
    });
    // Tidying begins as soon as the delivery is superseded, and must find the files put back.
    const next = yield* deliveriesOf(store.read, run)
      .map(({ repositoryId }) => repositoryId)
      .toSorted()
      .reduce((work, repositoryId) => desk.whileNotTidying(repositoryId, work), goOn);
    return yield* answer(next.id);
  }

  yield* transact(store, (tx) => {
    const free = lift(tx, warnings);
    if (edits && !note && !stop) skipWriter(tx, recordOf(tx, free));
  });
  if (!stop)
    yield* resumeRun(
      resumeOperations.resumeRun.input.parse({ ...address, answer: note, env: env ?? scene.env }),
      caller,
    ).pipe(
      // With nothing changed, a question or an approval still stands.
      Effect.catchIf(
        ({ code }) => code === "answer_required",
        () => Effect.void,
      ),
      Effect.mapError(({ code, message, details }) =>
        refuse(code, `${runId} is handed back and its files are saved, but it could not go on. ${message}`, details),
      ),
    );
  return yield* answer(runId);
});
