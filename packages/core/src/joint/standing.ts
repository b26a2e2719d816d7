import * as Effect from "effect/Effect";
import type { DeliveryContext } from "../delivery/context.ts";
import { targetOf } from "../delivery/stack.ts";
import { promised } from "../operations/use-case.ts";
import { isAccepted } from "./siblings.ts";

/** The base of a part, as a launch takes it. */
export function baseOf({ ports, current }: DeliveryContext) {
  const { local, waitsFor } = targetOf(ports.store.read, current());
  return { branch: local, explicit: waitsFor !== null };
}

/** The commit that the other repositories' work has to pass with: a part's head, and once it is accepted, its base as that is now. */
export const standingCommit = Effect.fnUntraced(function* (context: DeliveryContext, fetchedBase: string) {
  const { history } = context;
  const part = context.current();
  if (!isAccepted(part)) return part.head?.commit ?? part.baseCommit;
  const local = part.pullRequest ? null : yield* promised(() => history.tip(baseOf(context).branch));
  const isNewer =
    local !== null && (part.decision === "merged" || (yield* promised(() => history.contains(local, fetchedBase))));
  return isNewer ? local : fetchedBase;
});
