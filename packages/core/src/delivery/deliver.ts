import * as Effect from "effect/Effect";
import { heldSecretsSchema } from "../secrets/finding.ts";
import type { DeliveryContext } from "./context.ts";
import { isTerminal } from "./delivery.ts";
import { mayGoOnAlone, weakensAnew } from "./findings.ts";
import { cancelAutoMerge, observe } from "./observe.ts";
import { openPullRequest } from "./open.ts";
import { pushHead } from "./push.ts";
import { lineageRuns } from "./record.ts";
import { link, refreshBody } from "./refresh-body.ts";
import { withoutSecrets } from "./secret-guard.ts";
import { moveOnto } from "./stack.ts";

/** Follows the push of a stack's update. */
const retarget = Effect.fnUntraced(function* (context: DeliveryContext) {
  const { head } = context.current();
  const onto = head && context.ports.store.read.runs.frozen(head.runId).merge?.onto;
  if (onto) yield* moveOnto(context, onto);
});

/** Gets the head onto a pull request, looking before each step, so that it is safe to repeat after a failure or a crash. */
const getOntoForge = Effect.fnUntraced(function* (context: DeliveryContext) {
  if (!context.current().pullRequest) yield* openPullRequest(context);
  const pr = yield* observe(context);
  const { id, remote, head, failure, decision } = context.current();
  if (!pr || isTerminal(decision) || pr.state !== "open" || failure?.blocked) return;
  if (remote.commit === head?.commit) return yield* retarget(context);
  if (
    !mayGoOnAlone(head, lineageRuns(context.ports.store.read, context.current())) &&
    (yield* cancelAutoMerge(context))
  ) {
    const message = `The new commit needs a person, so the merge was called off. Read \`railyard review ${id}\`.`;
    yield* context.warn("auto_merge_cancelled", message);
  }
  yield* pushHead(context, remote.name ?? "origin", remote.branch, remote.commit);
  yield* retarget(context);
  yield* observe(context);
  yield* refreshBody(context, pr.body);
});

/** A failure is a state, `pr_failed`, which names the cause. */
export const createPullRequest = (context: DeliveryContext) =>
  getOntoForge(context).pipe(
    Effect.andThen(link(context)),
    Effect.catch(({ code, message, details }) =>
      context.change((delivery) =>
        isTerminal(delivery.decision)
          ? delivery
          : {
              ...delivery,
              decision: "pr_failed",
              failure: {
                code,
                message: withoutSecrets(context, message),
                blocked: false,
                secrets: heldSecretsSchema.safeParse(details.secrets).data,
              },
            },
      ),
    ),
    Effect.asVoid,
  );

/** The push that follows a run. Anyone may have set the pull request to merge by itself, so weaker tests wait for a person. */
export const deliver = Effect.fnUntraced(function* (context: DeliveryContext) {
  const delivery = context.current();
  if (!weakensAnew(delivery, lineageRuns(context.ports.store.read, delivery))) return yield* createPullRequest(context);
  const message = `It was not pushed, because the checks may prove less than they did. Read \`railyard review ${delivery.id}\` first.`;
  const failure = { code: "tests_weakened", message, blocked: false };
  return yield* context.change((now) => ({ ...now, decision: "pr_failed", failure })).pipe(Effect.asVoid);
});
