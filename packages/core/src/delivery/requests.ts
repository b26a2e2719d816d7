import { isRefusal, refuse } from "../errors.ts";
import { transact } from "../operations/use-case.ts";
import type { Ports } from "../ports.ts";
import type { AgentRequest } from "./delivery.ts";
import { findDelivery, saveDelivery } from "./record.ts";
import { type Expectation, refuseMove, refuseOtherCommit } from "./table.ts";

type Address = { projectId: string; deliveryId: string };
type Wish = Pick<AgentRequest, "by" | "move" | "method" | "whenReady">;

const isSame = (request: AgentRequest, wish: Wish) =>
  (["by", "move", "method", "whenReady"] as const).every((key) => request[key] === wish[key]);

/** Stores what an agent wants, if a person could do it now. It takes the place of an earlier wish, under a new id. */
export const fileRequest = (
  { store, clock, ids }: Pick<Ports, "store" | "clock" | "ids">,
  address: Address & Expectation,
  wish: Wish,
) =>
  transact(store, (tx) => {
    const delivery = findDelivery(tx, address);
    if (isRefusal(delivery)) return delivery;
    const refusal =
      refuseMove(delivery, wish.move, address.expected) ?? refuseOtherCommit(delivery, address.expectedCommit);
    if (refusal) return refusal;
    if (delivery.request && isSame(delivery.request, wish)) return delivery;
    const request = { ...wish, id: ids.next("req"), commit: delivery.head?.commit ?? null, at: clock.now() };
    return saveDelivery(tx, { ...delivery, request }, request.at);
  });

/** The delivery's request, if it is still the one that the person has read. */
export const openRequest = (delivery: { id: string; request: AgentRequest | null }, requestId: string) =>
  delivery.request?.id === requestId
    ? delivery.request
    : refuse(
        "stale_decision",
        `That request has been answered or replaced, or ${delivery.id} has changed since. Look at it again.`,
        { reason: "request_void" },
      );
