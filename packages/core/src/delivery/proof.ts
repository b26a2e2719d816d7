import * as Effect from "effect/Effect";
import { jointProof } from "../joint/proof.ts";
import { insertRun } from "../launch/insert-run.ts";
import { proofLoop } from "../loops/built-in.ts";
import { promised, transact } from "../operations/use-case.ts";
import { untilRun } from "../runs/cancel.ts";
import { isAtRest } from "../runs/run.ts";
import { isUnmet } from "../sandbox/choice.ts";
import { settingsAt } from "../settings/configure.ts";
import { commonVariables, pickVariables } from "../settings/environment.ts";
import { goesToWorkers } from "../workers/fitness.ts";
import type { DeliveryContext } from "./context.ts";
import { excusedFor } from "./findings.ts";

/**
 * Starts a run that only verifies a commit which no run of ours made. Being a run, it has a slot, a log and a receipt.
 * The checks come from `trusted`, never from the commit. Null if there are none.
 */
export const startProof = Effect.fnUntraced(function* (
  context: DeliveryContext,
  commit: string,
  trusted: string,
  title: string,
) {
  const { ports, project, repository, history, frozen } = context;
  const delivery = context.current();
  const base = { branch: delivery.baseBranch, commit: trusted, warnings: [] };
  const there = yield* settingsAt(ports, project, repository, base, context.env, delivery.flags);
  const joint = yield* jointProof(context, commit, there);
  // A local base can be older than the checks that the work was held to.
  const settings = joint?.settings ?? (there.settings.checks.length > 0 ? there.settings : frozen.settings);
  if (settings.checks.length === 0) return null;
  const proves = joint?.tree ?? (yield* promised(() => history.treeOf(commit)));
  const needs = settings.variables;
  const variables = [...commonVariables, ...needs];
  const env = pickVariables(context.env, variables);

  return yield* Effect.gen(function* () {
    const run = yield* transact(ports.store, (tx) =>
      insertRun(tx, ports, {
        id: ports.ids.next("run"),
        delivery,
        specs: frozen.specs,
        branch: null,
        baseCommit: joint?.commit ?? commit,
        joint: joint?.run,
        title,
        prepared: {
          repository,
          settings,
          loop: proofLoop(settings),
          cast: frozen.cast,
          sandbox: frozen.sandbox,
          // The workers may have gone since. What needs a sandbox that this machine lacks still waits for one.
          onWorkers: frozen.onWorkers && (goesToWorkers(tx, settings) || isUnmet(frozen.sandbox)),
          env,
          variables,
          needs,
          base,
        },
        task: { proves, excused: excusedFor(tx, delivery) },
      }),
    );
    ports.vault.set(run.id, env);
    yield* promised(() => ports.scheduler.wake(run.id));
    return run;
  }).pipe(Effect.uninterruptible);
});

/** The same, waited for. */
export const prove = Effect.fnUntraced(function* (
  context: DeliveryContext,
  commit: string,
  trusted: string,
  title: string,
) {
  const run = yield* startProof(context, commit, trusted, title);
  return run && (yield* untilRun(context.ports.store, run.id, isAtRest));
});
