import * as Effect from "effect/Effect";
import { travellingIn } from "../joint/receipt.ts";
import { promised } from "../operations/use-case.ts";
import type { Reader } from "../storage/store.ts";
import { latestOfWork } from "../verification/receipt.ts";
import type { DeliveryContext } from "./context.ts";
import type { Delivery } from "./delivery.ts";
import { withoutSecrets } from "./secret-guard.ts";
import { settingsFor } from "./settings.ts";

export function receiptToPublish(reader: Reader, { head, repositoryId }: Delivery) {
  if (head?.proof !== "verified" && head?.proof !== "overridden") return null;
  const receipt = latestOfWork(reader.receipts.of(head.runId));
  const run = reader.runs.get(head.runId);
  return receipt && run ? travellingIn(receipt, run, repositoryId, reader.runs.frozen(run.id).settings) : null;
}

/** Follows a push of the head. A remote that refuses the ref costs a warning: the pull request's body has the receipt too. */
export const publishReceipt = Effect.fnUntraced(function* (context: DeliveryContext, remote: string) {
  const { history, ports } = context;
  const receipt = receiptToPublish(ports.store.read, context.current());
  if (!receipt || !settingsFor(ports.store.read, context.current()).pushReceipts) return;
  const text = JSON.stringify(receipt);
  const refusal =
    JSON.stringify(withoutSecrets(context, receipt)) === text
      ? yield* promised((signal) => history.pushReceipt(remote, receipt.tree, text, signal))
      : "one of its commands holds a credential, which belongs in a variable";
  if (refusal === null) return;
  const message = `The receipt's ref could not be pushed to ${remote}: ${refusal}. To do without, set pushReceipts to false.`;
  yield* context.warn("receipt_not_pushed", message);
});
