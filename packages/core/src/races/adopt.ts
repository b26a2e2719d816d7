import { saveDelivery } from "../delivery/record.ts";
import type { Ports } from "../ports.ts";
import type { Run } from "../runs/run.ts";
import type { Transaction } from "../storage/store.ts";

/** Gives a race's run the receipts and the warnings of the chosen candidate, and has that one's agent make any revision. */
export function adoptCandidate(
  tx: Transaction,
  { clock }: Pick<Ports, "clock">,
  { run, attemptId }: { run: Run; attemptId: string },
  candidateId: string,
) {
  const candidate = tx.runs.get(candidateId);
  if (candidate?.parentId !== run.id) throw new Error(`${candidateId} is no candidate of ${run.id}`);
  for (const receipt of tx.receipts.of(candidateId))
    tx.receipts.put({ ...receipt, id: `${receipt.id}_chosen`, runId: run.id, attemptId });
  // Settling says these again.
  const warnings = candidate.warnings.filter(
    ({ code, message }) =>
      !["unverified", "failures_overridden"].includes(code) && !run.warnings.some((own) => own.message === message),
  );
  tx.runs.put({ ...run, provider: candidate.provider, warnings: [...run.warnings, ...warnings] });

  const delivery = tx.deliveries.get(run.deliveryId);
  const { provider, model, effort } = tx.runs.frozen(candidateId).cast.lead;
  const agent = { provider, model: model ?? undefined, effort: effort ?? undefined };
  if (delivery) saveDelivery(tx, { ...delivery, flags: { ...delivery.flags, ...agent } }, clock.now());
}
