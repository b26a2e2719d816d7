import * as Effect from "effect/Effect";
import { isSettling } from "../delivery/delivery.ts";
import type { Desk } from "../delivery/desk.ts";
import { findDelivery } from "../delivery/record.ts";
import { viewDelivery } from "../delivery/view.ts";
import { isRefusal, messageOf, refuse } from "../errors.ts";
import { event } from "../events/event.ts";
import { type Handlers, promised, rule, transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { untilRun } from "../runs/cancel.ts";
import { findRun } from "../runs/lookup.ts";
import { hasEnded } from "../runs/run.ts";
import { viewRun } from "../runs/view.ts";
import { knownSecrets } from "../secrets/mask.ts";
import { diagnose } from "./diagnosis.ts";
import { evidenceOf, listed } from "./evidence.ts";
import type { recoveryOperations } from "./operations.ts";
import { filesOf, sceneOf } from "./scene.ts";

export const recoveryUseCases = (ports: Ports, desk: Desk): Handlers<typeof recoveryOperations> => {
  const { store, transcripts, clock } = ports;
  const load = (address: { runId: string; projectId: string }) => rule(() => findRun(store.read, address));

  return {
    diagnoseRun: Effect.fnUntraced(function* (address) {
      const scene = sceneOf(ports, yield* load(address));
      const unavailable = (error: unknown) => {
        const message = `${scene.workspace.path} cannot be read: ${messageOf(error)}`;
        throw refuse(
          "diagnosis_unavailable",
          `${message}\n\`railyard evidence ${address.runId}\` has the run's record.`,
        );
      };
      return diagnose(store.read, scene, yield* promised(() => filesOf(scene).catch(unavailable)));
    }),

    readEvidence: Effect.fnUntraced(function* ({ id, section, sourceId, cursor, limit, ...address }) {
      const run = yield* load(address);
      const { id: runId } = run;
      const missing = (what: string) =>
        Effect.fail(
          refuse("evidence_not_found", `${runId} has no ${what}. \`railyard evidence ${runId}\` lists what it has.`),
        );
      const pieces = evidenceOf(store.read, transcripts, runId);
      if (id === undefined) {
        const start = pieces.findIndex((piece) => piece.id === cursor) + 1;
        if (cursor !== undefined && start === 0) return yield* missing(`item ${cursor}`);
        const items = pieces.slice(start, start + limit).map(listed);
        return { items, text: null, nextCursor: start + limit < pieces.length ? (items.at(-1)?.id ?? null) : null };
      }

      const piece = pieces.find((candidate) => candidate.id === id);
      const content = piece?.content[section]?.(sourceId);
      if (!piece || !content) return yield* missing(piece ? `${section} for ${id}` : `item ${id}`);
      if (!/^\d{1,15}$/.test(cursor ?? "0")) return yield* missing(`page ${cursor}`);
      const page =
        "text" in content
          ? { ...content, next: null }
          : yield* promised(() => transcripts.readFile(content.file, Number(cursor ?? 0)));
      if (!page) return yield* missing(`saved ${section} for ${id}`);
      // The files of a step that is still running have not been masked yet.
      const { env, workspace } = sceneOf(ports, run);
      const secrets = knownSecrets(env);
      yield* promised(() => secrets.learnFrom(workspace));
      return { items: [listed(piece)], text: secrets.mask(page.text), nextCursor: page.next?.toString() ?? null };
    }),

    settleRun: Effect.fnUntraced(function* ({ env, ...address }, caller) {
      const { id, status, projectId, deliveryId } = yield* load(address);
      if (status !== "succeeded")
        return yield* Effect.fail(
          refuse(
            "runtime_settlement_blocked",
            `${id} is ${status}, so it has nothing to deliver. Run \`railyard diagnose ${id}\`.`,
          ),
        );
      const current = rule(() => findDelivery(store.read, { deliveryId }));
      const isSettled = () => {
        const delivery = store.read.deliveries.get(deliveryId);
        return !delivery || !isSettling(delivery);
      };
      desk.attend(deliveryId);
      yield* untilRun(store, id, isSettled);
      const { decision, failure } = yield* current;
      // A push that waits for a person is no accident to be made good.
      if (decision === "pr_failed" && failure?.code !== "tests_weakened")
        yield* desk.move("create-pr", { projectId, deliveryId, env }, caller);
      return viewDelivery(store.read, yield* current);
    }),

    dismissRun: (address) =>
      transact(store, (tx) => {
        const run = findRun(tx, address);
        if (isRefusal(run)) return run;
        const { id: runId, projectId, status } = run;
        if (!hasEnded(run)) return refuse("runtime_run_active", `${runId} is ${status}. Cancel it first.`);
        tx.runs.put({ ...run, dismissed: true });
        tx.events.append(event("run.dismissed", clock.now(), { projectId, runId }));
        return viewRun(tx, { ...run, dismissed: true });
      }),
  };
};
