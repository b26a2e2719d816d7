import * as Effect from "effect/Effect";
import { isRefusal, refuse } from "../errors.ts";
import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { findRun } from "../runs/lookup.ts";
import { digest } from "../text/digest.ts";
import { refuseActive, refuseRepair, refuseRepetition } from "./admission.ts";
import { prepareCheck } from "./check-request.ts";
import type { repairOperations } from "./repair-operations.ts";
import { preparePatch } from "./patch.ts";
import { diff, history, inspect, listFiles, readFile } from "./reads.ts";
import { isPending, type Repair, viewRepair } from "./repair.ts";
import { parseRequest, type RequestFor } from "./request.ts";
import { refuseLostWorktree, type Scene, sceneOf } from "./scene.ts";
import { saveRepair, type Workshop } from "./workshop.ts";

type Change = RequestFor<"patch" | "check">;

const answer = (repair: Repair, replayed: boolean) => ({
  action: repair.subject.action,
  repair: viewRepair(repair),
  replayed,
});

/** Waits without holding up a caller who leaves. */
const awaited = <Value>(work: Promise<Value>) =>
  Effect.tryPromise({ try: () => work, catch: (error) => error }).pipe(
    Effect.catch((error) => (isRefusal(error) ? Effect.fail(error) : Effect.die(error))),
  );

const needWorktree = (scene: Scene) =>
  promised(async () => {
    if (await scene.workspace.exists()) return;
    throw (
      refuseLostWorktree(scene) ??
      refuse("runtime_scope_unavailable", `${scene.run.id} stopped before it had a worktree. Resume it.`)
    );
  });

export const repairUseCases = (ports: Ports, workshop: Workshop): Handlers<typeof repairOperations> => {
  const { store, clock } = ports;
  const stored = (runId: string, { operationId }: Change) =>
    store.read.repairs.of(runId).find((repair) => repair.operationId === operationId);

  const replay = Effect.fnUntraced(function* (repair: Repair, request: Change) {
    if (repair.request !== digest(request))
      return yield* Effect.fail(
        refuse(
          "runtime_recovery_blocked",
          `${repair.operationId} was used for another request. Give this one a new operationId.`,
        ),
      );
    if (isPending(repair)) yield* awaited(workshop.idle(repair.runId));
    return answer(stored(repair.runId, request) ?? repair, true);
  });

  const begin = Effect.fnUntraced(function* (scene: Scene, request: Change) {
    const { id: runId } = scene.run;
    yield* rule(() => refuseRepair(store.read, scene.run, request.acknowledgeInterrupted));
    yield* needWorktree(scene);
    const { subject, act } = yield* promised(async () =>
      request.action === "patch" ? preparePatch(scene, request) : prepareCheck(ports, scene, request),
    );
    const writeAhead = transact(store, (tx) => {
      const run = tx.runs.get(runId) ?? scene.run;
      const refusal =
        refuseRepair(tx, run, request.acknowledgeInterrupted) ?? refuseRepetition(tx.repairs.of(runId), subject);
      if (refusal) return refusal;
      if (stored(runId, request)) return refuse("runtime_run_active", "The same request has just been made.");
      const { operationId, reason } = request;
      const createdAt = clock.now();
      const repair = { runId, operationId, request: digest(request), subject, reason, createdAt };
      return saveRepair(tx, { ...repair, status: "pending", output: "", endedAt: null }, createdAt);
    });
    const acting = writeAhead.pipe(Effect.map((repair) => ({ ended: workshop.carryOut(scene, repair, act) })));
    return (yield* Effect.uninterruptible(acting)).ended;
  });

  const change = Effect.fnUntraced(function* (scene: Scene, request: Change) {
    const earlier = stored(scene.run.id, request);
    if (earlier) return yield* replay(earlier, request);
    return yield* begin(scene, request).pipe(
      Effect.matchEffect({
        onSuccess: (ended) => awaited(ended).pipe(Effect.map((repair) => answer(repair, false))),
        // Its twin may have got in first, and be the very reason for the refusal.
        onFailure(refusal) {
          const twin = stored(scene.run.id, request);
          return twin ? replay(twin, request) : Effect.fail(refusal);
        },
      }),
    );
  });

  return {
    recoverRun: Effect.fnUntraced(function* ({ projectId, runId, env, ...fields }) {
      const request = yield* rule(() => parseRequest(fields));
      const load = rule(() => findRun(store.read, { projectId, runId }));
      yield* load;
      yield* promised(() => workshop.reconcile(runId));
      const scene = sceneOf(ports, yield* load, env);
      const { run } = scene;
      if (request.repositoryId !== undefined && run.shares.length > 0)
        return yield* Effect.fail(
          refuse(
            "runtime_recovery_blocked",
            `${runId} spans several repositories. Name none, and begin each path with ${run.shares.map(({ name }) => `${name}/`).join(" or ")}.`,
          ),
        );
      if ((request.repositoryId ?? run.repositoryId) !== run.repositoryId)
        return yield* Effect.fail(
          refuse(
            "runtime_recovery_blocked",
            `${runId} works in ${run.repositoryId} alone. Name that, or no repository.`,
          ),
        );
      if (request.action === "patch" || request.action === "check") return yield* change(scene, request);
      if (request.action === "history") return history(store.read.repairs.of(runId), request);

      yield* rule(() => refuseActive(store.read, run));
      if (request.action === "inspect") return yield* promised(() => inspect(scene));
      yield* needWorktree(scene);
      if (request.action === "list_files") return yield* promised(() => listFiles(scene, request));
      if (request.action === "read_file") return yield* promised(() => readFile(scene, request));
      return yield* promised(() => diff(scene, request));
    }),
  };
};
