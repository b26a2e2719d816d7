import * as Effect from "effect/Effect";
import { type DeliveryContext, deliveryContext } from "../delivery/context.ts";
import { observe } from "../delivery/observe.ts";
import type { UseCase } from "../operations/use-case.ts";
import { openSiblings } from "./siblings.ts";

/** Does something for each other repository in which the same work has an undecided pull request. */
export const forLinked = (context: DeliveryContext, work: (sibling: DeliveryContext) => UseCase<unknown>) =>
  Effect.suspend(() =>
    Effect.forEach(
      openSiblings(context.ports.store.read, context.current()).filter(({ pullRequest }) => pullRequest),
      ({ id }) => Effect.flatMap(deliveryContext(context.ports, id, context.env), work),
    ),
  );

export const observeSiblings = (context: DeliveryContext) =>
  forLinked(context, (sibling) => observe(sibling, { unlessChanged: true }));
