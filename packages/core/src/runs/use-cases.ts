import * as Effect from "effect/Effect";
import { isSettling } from "../delivery/delivery.ts";
import { isRefusal, refuse } from "../errors.ts";
import { changes } from "../events/changes.ts";
import { refuseInFlight } from "../launch/admit.ts";
import { chooseProvider, preflight, refuseUncappable } from "../launch/provider-choice.ts";
import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { knownMicroUsd, toMicroUsd } from "../pricing/cost.ts";
import { findProject } from "../projects/lookup.ts";
import { pickVariables } from "../settings/environment.ts";
import { claimAddenda } from "../specs/addenda.ts";
import { saveSpec } from "../specs/backlog.ts";
import { claimedBy } from "../specs/status.ts";
import type { Reader } from "../storage/store.ts";
import { freeSlot } from "../workspaces/place.ts";
import { latestFact } from "./attempt.ts";
import { cancelRuns, runChanges } from "./cancel.ts";
import type { runOperations } from "./operations.ts";
import { refuseOvertaken, resolve } from "./resume.ts";
import { hasEnded, isAtRest, type Run } from "./run.ts";
import { moveRun } from "./transitions.ts";
import { viewRun } from "./view.ts";

function findRun(reader: Reader, { runId, projectId }: { runId: string; projectId?: string }) {
  const run = reader.runs.get(runId);
  return run && (projectId === undefined || run.projectId === projectId)
    ? run
    : refuse("runtime_run_not_found", `There is no run ${runId}. \`railyard runs\` lists them.`);
}

export const runUseCases = (ports: Ports): Handlers<typeof runOperations> => {
  const { store, transcripts, scheduler, providers, vault, host, clock } = ports;
  const load = (address: { runId: string; projectId?: string }) => rule(() => findRun(store.read, address));
  const current = (run: Run) => store.read.runs.get(run.id) ?? run;
  const view = (run: Run) => viewRun(store.read, current(run));

  return {
    listRuns: Effect.fnUntraced(function* ({ projectId, ...query }) {
      yield* rule(() => findProject(store.read, projectId));
      const runs = store.read.runs.page(projectId, query);
      return { runs: runs.map((run) => viewRun(store.read, run)), nextBefore: runs[query.limit - 1]?.id ?? null };
    }),

    findRun: (address) => load(address).pipe(Effect.map(view)),

    getRun: Effect.fnUntraced(function* (address) {
      const run = yield* load(address);
      const attempts = store.read.attempts.of(run.id);
      return {
        ...view(run),
        plan: latestFact(attempts, "plan") ?? null,
        review: latestFact(attempts, "review")?.reply ?? null,
        receipts: store.read.receipts.of(run.id),
        calls: store.read.calls.of(run.id),
      };
    }),

    watchRun: Effect.fnUntraced(function* (address) {
      const run = yield* load(address);
      return async function* (signal) {
        for await (const _ of runChanges(store, run.id, signal)) {
          const now = view(run);
          const delivery = store.read.deliveries.get(run.deliveryId);
          const siblings = store.read.runs.ofDelivery(run.deliveryId);
          const behindOneThatWaits = now.status === "queued" && siblings.some(({ status }) => status === "waiting");
          yield now;
          if (behindOneThatWaits || (isAtRest(now) && !(delivery && isSettling(delivery)))) return;
        }
      };
    }),

    readLog: Effect.fnUntraced(function* ({ after, follow, ...address }) {
      const run = yield* load(address);
      const subscribe = (notify: () => void) => {
        const subscriptions = [transcripts.onAppend(run.id, notify), store.onEvents(notify)];
        return () => subscriptions.forEach((unsubscribe) => unsubscribe());
      };
      return async function* (signal) {
        let cursor = after;
        for await (const _ of changes(subscribe, signal)) {
          // Asked before reading, so that the lines written just before the end are not missed.
          const complete = !follow || isAtRest(current(run));
          while (!signal.aborted) {
            const page = await transcripts.read(run.id, cursor);
            const last = page.at(-1);
            if (!last) break;
            cursor = last.id;
            yield* page;
          }
          if (complete) return;
        }
      };
    }),

    resumeRun: Effect.fnUntraced(function* ({ answer, approve, recover, maxCostUsd, env: given, ...address }) {
      const { id: runId, variables } = yield* load(address);
      const frozen = store.read.runs.frozen(runId);
      const judge = (reader: Reader) => {
        const run = findRun(reader, address);
        if (isRefusal(run)) return run;
        const overtaken = hasEnded(run) && refuseOvertaken(run, frozen, reader);
        if (overtaken) return overtaken;
        const last = reader.attempts.of(runId).findLast(({ stepId }) => stepId !== frozen.loop.finally);
        const maxMicroUsd = maxCostUsd === undefined ? run.maxMicroUsd : toMicroUsd(maxCostUsd);
        const spent = knownMicroUsd(reader.calls.of(runId));
        const resolution = resolve(run, last, spent, { answer, approve, recover, maxMicroUsd });
        return isRefusal(resolution) ? resolution : { run, last, maxMicroUsd, resolution };
      };
      yield* rule(() => judge(store.read));

      // What the launch brought still holds while this server remembers it: another shell must not change who pays.
      const held = vault.get(runId);
      const env = held ?? { ...frozen.env, ...pickVariables(given ?? host.env, variables) };
      const choice = yield* rule(() => chooseProvider(providers, frozen.settings, {}));
      yield* rule(() => refuseUncappable(choice.provider, maxCostUsd ?? null));
      const { billing } = held ? frozen : yield* preflight(ports, choice, frozen.settings, env);
      if (billing !== frozen.billing)
        return yield* Effect.fail(
          refuse(
            "provider_unavailable",
            `${runId} was launched with ${frozen.billing} billing, and these variables would make it ${billing}. ` +
              "Resume it from a shell with the same login or key.",
          ),
        );

      const requeue = transact(store, (tx) => {
        const judged = judge(tx);
        if (isRefusal(judged)) return judged;
        const { run, last, maxMicroUsd, resolution } = judged;
        const now = clock.now();
        const others = tx.runs.unfinished().filter(({ id }) => id !== runId);
        if (hasEnded(run)) {
          const specs = run.specIds.flatMap((id) => tx.specs.get(run.projectId, id) ?? []);
          const inFlight = refuseInFlight(others, specs);
          if (inFlight) return inFlight;
          for (const spec of specs) {
            saveSpec(tx, claimedBy(spec, runId), now);
            claimAddenda(tx, spec, runId, frozen.addenda);
          }
        }
        if (last)
          tx.attempts.put({ ...last, resolution: { ...resolution, answer: answer ?? last.resolution?.answer } });
        const slot = others.some((other) => other.slot === run.slot) ? freeSlot(others.map((o) => o.slot)) : run.slot;
        vault.set(runId, env);
        return moveRun(tx, { ...run, status: "queued", problem: null, cancelRequested: false, maxMicroUsd, slot }, now);
      });
      return view(yield* Effect.uninterruptible(requeue.pipe(Effect.tap(() => promised(() => scheduler.wake(runId))))));
    }),

    cancelRun: Effect.fnUntraced(function* (address) {
      const run = yield* load(address);
      if (hasEnded(run))
        return yield* Effect.fail(refuse("runtime_not_active", `${run.id} has already ended (${run.status}).`));
      yield* cancelRuns(ports, [run.id]);
      return view(run);
    }),
  };
};
