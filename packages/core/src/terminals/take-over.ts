import * as Effect from "effect/Effect";
import type { z } from "zod";
import { announceCallEnd } from "../budgets/call-end.ts";
import type { Desk } from "../delivery/desk.ts";
import { workOf } from "../delivery/record.ts";
import { canContinue, refuseLeased } from "../delivery/table.ts";
import { isRefusal, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { deliveriesOf } from "../joint/shares.ts";
import { promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { Call } from "../pricing/call.ts";
import { isPending } from "../recovery/repair.ts";
import { sceneOf } from "../recovery/scene.ts";
import { untilRun } from "../runs/cancel.ts";
import { openParts } from "../runs/family.ts";
import { findRun } from "../runs/lookup.ts";
import { refuseOvertaken } from "../runs/resume.ts";
import { hasEnded, isAtRest, type Run } from "../runs/run.ts";
import type { Variables } from "../settings/environment.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { placeVariables } from "../workspaces/place.ts";
import { isTakenOver, TAKEOVER_ROLE } from "./hold.ts";
import type { terminalOperations } from "./operations.ts";
import { hostOf, type SessionHost, sessionFor, shellFor } from "./programs.ts";
import { workspaceOf } from "../runs/executor.ts";
import { refuseRemote } from "../workers/reach.ts";

type Input = z.output<typeof terminalOperations.takeOverRun.input>;

/** What a person changes in a run that has succeeded becomes the next generation of its delivery. */
function whyNotAfterSuccess(reader: Reader, run: Run) {
  if (run.parentId !== null) return `it has done its part. Take over ${run.parentId}.`;
  for (const delivery of deliveriesOf(reader, run)) {
    if (!canContinue(delivery))
      return `its delivery is ${delivery.decision}. Take over the run that has its work now, if any.`;
    if (delivery.pullRequest)
      return `its work is on a pull request. Push your changes there, or use \`railyard revise ${delivery.id}\`.`;
    const last = workOf(reader, delivery.id).findLast(({ status }) => status === "succeeded");
    if (last && last.id !== run.id) return `${last.id} has built on it. Take that over.`;
  }
  return undefined;
}

function refuseUnfit(reader: Reader, run: Run) {
  const cannot = (why: string) => refuse("cannot_take_over", `${run.id} cannot be taken over: ${why}`);
  const parts = openParts(reader, run.id).map(({ id, part }) => `${id} (${part?.name})`);
  if (run.purpose === "proof") return cannot("it only verifies a commit. Take over the run that made the work.");
  if (parts.length > 0) return cannot(`its parts are at work. Take over one of them: ${parts.join(", ")}.`);
  if (run.cancelRequested && !hasEnded(run)) return cannot("it is being cancelled. Wait for that.");
  if (reader.repairs.of(run.id).some(isPending)) return cannot("a repair is under way. Wait for it.");
  if (isAtRest(run) && reader.attempts.of(run.id).at(-1)?.result === null)
    return cannot("a backup was restored in the middle of its step. Resume it first.");
  const why = run.status === "succeeded" ? whyNotAfterSuccess(reader, run) : undefined;
  if (why) return cannot(why);
  const overtaken = hasEnded(run) && refuseOvertaken(run, reader.runs.frozen(run.id), reader);
  if (overtaken) return refuse("cannot_take_over", overtaken.message);
  return deliveriesOf(reader, run).map(refuseLeased).find(Boolean);
}

export const refuseNoWorktree = (run: Run) =>
  refuse(
    "runtime_scope_unavailable",
    hasEnded(run) || run.worktree !== null
      ? `The worktree of ${run.id} is gone. Open a terminal in the project instead.`
      : `${run.id} has no worktree yet. Wait for its first step.`,
  );

/** The hold is no change of status, so a run that has ended keeps its end. */
export function saveHold(tx: Transaction, run: Run, now: string) {
  const { id: runId, projectId, status, problem, parentId } = run;
  tx.runs.put(run);
  const data = { takenOver: isTakenOver(run), status, reason: problem?.code ?? null, parentId: parentId ?? undefined };
  tx.events.append(event("run.held", now, { projectId, runId }, data));
  return run;
}

/** A run that has ended has let go of its variables, which its delivery keeps until it is decided. */
export function sceneWith(ports: Ports, run: Run, given: Variables | undefined) {
  const rootId = ports.store.read.deliveries.get(run.deliveryId)?.rootId ?? "";
  const scene = sceneOf(ports, run, given ?? ports.vault.get(rootId));
  return { ...scene, workspace: workspaceOf(ports, scene) };
}

/** Entered whole before the program starts, because nothing more will be learnt of it. */
function enterUnobserved(tx: Transaction, { clock, ids }: Ports, run: Run, { agent, sessionId }: SessionHost) {
  const now = clock.now();
  const call: Call = {
    id: ids.next("call"),
    projectId: run.projectId,
    runId: run.id,
    attemptId: null,
    role: TAKEOVER_ROLE,
    provider: agent.provider,
    model: agent.model,
    billing: agent.billing,
    sessionId,
    status: "completed",
    usage: null,
    microUsd: null,
    costKind: null,
    countedMicroUsd: 0,
    priced: false,
    activeMs: 0,
    startedAt: now,
    endedAt: now,
  };
  tx.calls.put(call);
  announceCallEnd(tx, call, now);
}

export const takeOver = Effect.fnUntraced(function* (
  ports: Ports,
  desk: Desk,
  { shell, columns, rows, env: given, ...address }: Input,
) {
  const { store, terminals, scheduler, clock } = ports;
  const found = yield* rule(() => findRun(store.read, address));
  const { id: runId, projectId } = found;
  const own = terminals.running().find((one) => one.runId === runId && one.isTakeover);
  if (own) return own;

  // All that can be foreseen is refused before the agent is stopped.
  const before = sceneWith(ports, found, given);
  yield* rule(() => refuseRemote(found, before.frozen));
  yield* promised(() => ports.ptys.load());
  yield* rule(() => terminals.refuseAnother(projectId));
  if (!shell) yield* rule(() => hostOf(ports, before));
  const hold = Effect.gen(function* () {
    const exists = yield* promised(() => before.workspace.exists());
    yield* transact(store, (tx) => {
      const run = findRun(tx, address);
      if (isRefusal(run)) return run;
      const refusal = isTakenOver(run) ? undefined : refuseUnfit(tx, run);
      if (refusal || !exists || run.worktree === null) return refusal ?? refuseNoWorktree(run);
      return isTakenOver(run) ? run : saveHold(tx, { ...run, takenOverAt: clock.now(), resumeAt: null }, clock.now());
    });
  });
  yield* desk.whileNotTidying(found.repositoryId, hold);
  yield* promised(() => scheduler.cancel(runId));
  const run = yield* untilRun(store, runId, isAtRest);

  const scene = sceneWith(ports, run, given);
  const host = shell ? undefined : yield* rule(() => hostOf(ports, scene));
  const session = host && (yield* promised(() => sessionFor(ports, scene, host)));
  if (host && session) yield* transact(store, (tx) => enterUnobserved(tx, ports, run, host));
  const plain = shellFor(ports, given ?? scene.env);
  const { name, command, args, env } = session ?? {
    ...plain,
    env: placeVariables(scene.workspace, run.slot, plain.env),
  };
  yield* promised(() => terminals.closeWhere((one) => one.runId === runId && one.isTakeover));
  return yield* rule(() =>
    terminals.open({
      about: { projectId, runId, isTakeover: true, program: name, place: run.title },
      request: { command, args, env, cwd: scene.workspace.path, confinement: session?.confinement, columns, rows },
      afterwards: session?.cleanUp,
    }),
  );
});
