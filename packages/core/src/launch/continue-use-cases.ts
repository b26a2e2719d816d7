import * as Effect from "effect/Effect";
import { deliveryContext } from "../delivery/context.ts";
import { findDelivery } from "../delivery/record.ts";
import { failuresOf, readComments } from "../delivery/feedback.ts";
import { refuse } from "../errors.ts";
import { type Handlers, rule } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import { viewRun } from "../runs/view.ts";
import { type Continuation, continueDelivery } from "./continue.ts";
import type { continueOperations } from "./continue-operations.ts";

const MAX_COMMENTS = 20;

export const continueUseCases = (ports: Ports): Handlers<typeof continueOperations> => {
  const { store } = ports;
  const launch = (continuation: Continuation) =>
    continueDelivery(ports, continuation).pipe(
      Effect.map((runs) => ({
        deliveryId: runs[0].deliveryId,
        runs: runs.map((run) => viewRun(store.read, store.read.runs.get(run.id) ?? run)),
      })),
    );

  return {
    reviseDelivery: Effect.fnUntraced(function* (
      { projectId, deliveryId, note, comments: given, fromPullRequest, ...options },
      caller,
    ) {
      const { id, specIds, pullRequest } = yield* rule(() => findDelivery(store.read, { projectId, deliveryId }));
      const context = yield* deliveryContext(ports, id, options.env);
      if (fromPullRequest) yield* readComments(context);
      const comments = [...given, ...(fromPullRequest ? context.current().watch.openComments : [])].slice(
        0,
        MAX_COMMENTS,
      );
      const pr = pullRequest && (yield* context.pulls(pullRequest)((pulls) => pulls.get(pullRequest.number)));
      const failures = yield* failuresOf(context, pr?.checks.filter(({ state }) => state === "failed") ?? []);
      const hasAddenda = specIds.some((specId) =>
        store.read.addenda.of(projectId, specId).some(({ status }) => status === "open"),
      );
      if (!note && comments.length + failures.length === 0 && !hasAddenda)
        return yield* Effect.fail(
          refuse("revision_note_required", "There is nothing to act on. Say what should change."),
        );
      const brief = { note, failures, ...(comments.length > 0 && { followUp: { comments } }) };
      return yield* launch({ projectId, deliveryId: id, kind: "revision", brief, options, caller });
    }),

    updateDelivery: ({ projectId, deliveryId, ...options }, caller) =>
      launch({ projectId, deliveryId, kind: "update", brief: {}, options, caller }),
  };
};
