import * as Effect from "effect/Effect";
import { forLinked } from "../joint/links.ts";
import type { DeliveryContext } from "./context.ts";
import { composePacket } from "./packet.ts";
import { publishReceipt } from "./publish-receipt.ts";
import { withFreshProof } from "./pull-request-body.ts";
import { withoutSecrets } from "./secret-guard.ts";

/** Brings the proof in the body up to date, and leaves what people have written around it. */
export const refreshBody = Effect.fnUntraced(function* (context: DeliveryContext, body: string) {
  const { pullRequest } = context.current();
  const fresh = withFreshProof(body, withoutSecrets(context, yield* composePacket(context)));
  if (!pullRequest || fresh === body) return;
  yield* context
    .pulls(pullRequest)((pulls) => pulls.setBody(pullRequest.number, fresh))
    .pipe(Effect.catch(({ message }) => context.warn("body_not_updated", message)));
});

/** The pull requests of work in several repositories name each other, and the trees that passed together. */
export const link = Effect.fnUntraced(function* (context: DeliveryContext) {
  const refresh = Effect.fnUntraced(function* (part: DeliveryContext) {
    const { pullRequest } = part.current();
    if (!pullRequest) return;
    yield* part
      .pulls(pullRequest)((pulls) => pulls.get(pullRequest.number))
      .pipe(
        Effect.flatMap(({ body }) => refreshBody(part, body)),
        Effect.catch(({ message }) => part.warn("body_not_updated", message)),
      );
  });
  const { jointRootIds, head, remote } = context.current();
  if (jointRootIds.length === 0) return;
  // A commit that was there already has a new receipt, if another repository's has changed.
  if (remote.name !== null && remote.commit === head?.commit) yield* publishReceipt(context, remote.name);
  yield* refresh(context);
  yield* forLinked(context, refresh);
});
