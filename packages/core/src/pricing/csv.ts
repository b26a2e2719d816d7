import { csv } from "../text/csv.ts";
import type { Call } from "./call.ts";
import type { CostReport } from "./operations.ts";

const TOKENS = ["inputTokens", "outputTokens", "cacheReadTokens", "cacheWriteTokens"] as const;

export const costCsv = ({ by, rows }: CostReport) =>
  csv([
    [by, "name", "calls", ...TOKENS, "costUsd", "costKind", "apiEquivalentUsd", "apiEquivalentKind"],
    ...rows.map(({ key, name, calls, usage, cost, apiEquivalent }) => [
      key,
      name,
      calls,
      ...TOKENS.map((kind) => usage[kind]),
      cost.usd,
      cost.kind,
      apiEquivalent.usd,
      apiEquivalent.kind,
    ]),
  ]);

export function ledgerCsv(calls: readonly (Call & { specIds: number[] })[]) {
  const columns = ["id", "startedAt", "projectId", "runId", "role", "provider", "model", "billing", "status"] as const;
  return csv([
    [...columns, "specIds", ...TOKENS, "costUsd", "costKind"],
    ...calls.map((call) => [
      ...columns.map((column) => call[column]),
      call.specIds.join(" "),
      ...TOKENS.map((kind) => call.usage?.[kind] ?? null),
      call.microUsd === null ? null : call.microUsd / 1e6,
      call.costKind ?? "unknown",
    ]),
  ]);
}
