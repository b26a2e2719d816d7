import * as Effect from "effect/Effect";
import { isRefusal, refuse } from "../errors.ts";
import { changesIn } from "../events/changes.ts";
import { type Handlers, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { totalCost } from "../pricing/cost.ts";
import { findProject } from "../projects/lookup.ts";
import { cancelRuns } from "../runs/cancel.ts";
import { resumeOperations } from "../runs/resume-operations.ts";
import { fingerprintSecrets, pickVariables, plainVariables } from "../settings/environment.ts";
import { type Autopilot, isOpen, withEntry } from "./autopilot.ts";
import type { autopilotOperations } from "./operations.ts";
import { findAutopilot, saveAutopilot, variablesOf } from "./record.ts";
import { scopeOf, startAutopilot } from "./start.ts";
import { survey } from "./survey.ts";
import { bearsOnPlan, nodesOf, planNow, summaryOf, viewAutopilot } from "./view.ts";

interface Address {
  projectId: string;
  autopilotId: string;
}

export const autopilotUseCases = (
  ports: Ports,
  { resumeRun }: Handlers<typeof resumeOperations>,
): Handlers<typeof autopilotOperations> => {
  const { store, clock, vault } = ports;
  const load = (address: Address) => rule(() => findAutopilot(store.read, address));
  const view = (autopilot: Autopilot) => viewAutopilot(ports, store.read.autopilots.get(autopilot.id) ?? autopilot);

  const loadOpen = (address: Address) => {
    const found = findAutopilot(store.read, address);
    return isRefusal(found) || isOpen(found)
      ? found
      : refuse("autopilot_ended", `That autopilot is ${found.state}. Start another with \`railyard autopilot --all\`.`);
  };

  const change = (address: Address, edit: (autopilot: Autopilot) => Autopilot) =>
    transact(store, (tx) => {
      const found = loadOpen(address);
      return isRefusal(found) ? found : saveAutopilot(tx, edit(found), clock.now());
    });

  return {
    getSpecGraph: Effect.fnUntraced(function* ({ projectId, label }) {
      yield* rule(() => findProject(store.read, projectId));
      const specIds = yield* rule(() => scopeOf(store.read, projectId, label));
      const idle = { accept: false, stack: true, pauseAfterEach: false, hasLaunched: false, slots: 0, turn: null };
      const intent = { ...idle, projectId, specIds, state: "on" as const, landed: [], entries: {}, bases: {} };
      return { specs: nodesOf(planNow(store.read, intent, clock.now()), () => totalCost([])) };
    }),

    startAutopilot: (request, caller) => startAutopilot(ports, request, caller).pipe(Effect.map(view)),

    listAutopilots: Effect.fnUntraced(function* ({ projectId, limit }) {
      yield* rule(() => findProject(store.read, projectId));
      return { autopilots: store.read.autopilots.latest(projectId, limit).map(summaryOf) };
    }),

    getAutopilot: (address) => load(address).pipe(Effect.map(view)),

    watchAutopilot: Effect.fnUntraced(function* (address) {
      const autopilot = yield* load(address);
      return async function* (signal) {
        let last = "";
        for await (const _ of changesIn(store, bearsOnPlan, signal)) {
          const now = view(autopilot);
          if (last !== (last = JSON.stringify(now))) yield now;
          if (now.status !== "running") return;
        }
      };
    }),

    pauseAutopilot: (address) =>
      change(address, (autopilot) => ({ ...autopilot, state: "paused", note: null })).pipe(Effect.map(view)),

    resumeAutopilot: Effect.fnUntraced(function* ({ retry, env: given, ...address }, caller) {
      const before = yield* rule(() => loadOpen(address));
      const known = variablesOf(ports, before);
      const env = { ...known.env, ...pickVariables(given ?? {}, before.variables) };
      const absent = known.missing.filter((name) => env[name] === undefined);
      if (absent.length > 0)
        return yield* Effect.fail(
          refuse(
            "invalid_resume_request",
            `It was started with ${absent.join(", ")}, which is not set here. Set it, and resume again.`,
          ),
        );
      const sights = retry ? survey(store.read, before, clock.now()).filter(({ inScope }) => inScope) : [];
      for (const runId of sights.flatMap(({ phase, work }) => (phase === "failed" && work?.runId) || []))
        // One that cannot go on stays failed, and `railyard resume` says why.
        yield* resumeRun(
          resumeOperations.resumeRun.input.parse({ projectId: before.projectId, runId, env }),
          caller,
        ).pipe(Effect.ignore);

      const resumed = yield* change(address, (autopilot) => {
        vault.set(autopilot.id, env);
        const secrets = fingerprintSecrets(env, Object.keys(autopilot.secrets), autopilot.id);
        const on: Autopilot = {
          ...autopilot,
          state: "on",
          note: null,
          hasLaunched: false,
          env: plainVariables(env),
          secrets,
        };
        const again = (id: number) => sights.some((sight) => sight.id === id && sight.phase === "cancelled");
        return Object.entries(on.entries).reduce(
          (all, [id, entry]) => withEntry(all, Number(id), { setback: null, again: entry.again || again(Number(id)) }),
          on,
        );
      });
      return view(resumed);
    }),

    cancelAutopilot: Effect.fnUntraced(function* ({ stopRuns, ...address }) {
      const cancelled = yield* change(address, (one) => ({
        ...one,
        state: "cancelled",
        note: null,
        endedAt: clock.now(),
      }));
      vault.delete(cancelled.id);
      const rootIds = new Set(Object.values(cancelled.entries).flatMap((entry) => entry.rootIds));
      const runs = store.read.runs
        .unfinished()
        .filter(({ deliveryId }) => stopRuns && rootIds.has(store.read.deliveries.get(deliveryId)?.rootId ?? ""));
      yield* cancelRuns(
        ports,
        runs.map(({ id }) => id),
      );
      return view(cancelled);
    }),
  };
};
