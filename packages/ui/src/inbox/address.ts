import type { InboxItem } from "@railyard/core/api";
import { paths } from "../data/paths.ts";

const TABS: Partial<Record<InboxItem["action"], string>> = { diagnose: "diagnosis", approve: "changes" };

/** Where an item's action is taken. */
export function addressOf({ action, projectId, runId, deliveryId }: InboxItem) {
  if (action === "switch_provider_on") return paths.settings("providers");
  if (action === "mend_connection") return paths.settings("connections", projectId);
  if (action === "raise_budget" || projectId === null) return paths.settings("budgets", projectId);
  return runId === null
    ? paths.delivery({ projectId, deliveryId: deliveryId ?? "" })
    : paths.run({ projectId, runId }, TABS[action]);
}
