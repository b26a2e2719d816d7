import { event } from "../events/event.ts";
import type { Call } from "../pricing/call.ts";
import { toUsd } from "../pricing/cost.ts";
import type { Transaction } from "../storage/store.ts";
import { budgetsFor, overrunOf, timeZoneOf } from "./budget.ts";

/** Tells of a call's end, once it is stored, and of each budget that it has used up. */
export function announceCallEnd(tx: Transaction, call: Call, now: string) {
  tx.events.append(event("call.ended", now, call, { callId: call.id }));
  for (const budget of budgetsFor(tx, call.projectId, call.startedAt)) {
    const { projectId, period, limitMicroUsd, billings, from, to } = budget;
    const counts = (one: Call) =>
      billings.includes(one.billing) &&
      (projectId ?? one.projectId) === one.projectId &&
      one.startedAt >= from &&
      one.startedAt < to;
    if (!counts(call)) continue;
    // Without those that are still running, just one call takes it over the limit.
    const spent = tx.calls
      .running()
      .filter(counts)
      .reduce((rest, one) => rest - one.countedMicroUsd, tx.calls.spent(budget));
    if (spent < limitMicroUsd || spent - call.countedMicroUsd >= limitMicroUsd) continue;
    const { message } = overrunOf(budget, spent, timeZoneOf(tx)).problem;
    const data = { period, limitUsd: toUsd(limitMicroUsd), spentUsd: toUsd(spent), resetsAt: to, message };
    tx.events.append(event("budget.reached", now, { projectId }, data));
  }
}
