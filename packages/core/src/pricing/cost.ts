import { z } from "zod";
import type { Call } from "./call.ts";

export const costSchema = z.object({
  /** `none`: no call was made. `lower_bound`: some of the cost is unknown. */
  kind: z.enum(["none", "reported", "estimated", "lower_bound", "unknown"]),
  usd: z.number().nullable(),
});
export type Cost = z.infer<typeof costSchema>;

type Priced = Pick<Call, "microUsd" | "costKind">;

export const isIncomplete = ({ costKind }: Priced) => costKind === null || costKind === "partial";

export const toMicroUsd = (usd: number) => Math.round(usd * 1e6);
export const toUsd = (microUsd: number) => microUsd / 1e6;

export const knownMicroUsd = (calls: readonly Priced[]) => calls.reduce((sum, call) => sum + (call.microUsd ?? 0), 0);

export function totalCost(calls: readonly Priced[]): Cost {
  if (calls.length === 0) return { kind: "none", usd: 0 };
  const known = knownMicroUsd(calls);
  const kind = calls.every(({ costKind }) => costKind === "reported") ? "reported" : "estimated";
  if (!calls.some(isIncomplete)) return { kind, usd: toUsd(known) };
  return known > 0 ? { kind: "lower_bound", usd: toUsd(known) } : { kind: "unknown", usd: null };
}

/** Cents, with more digits where cents would hide the amount. */
export const formatUsd = (usd: number) => `$${usd > 0 && usd < 0.1 ? Number(usd.toPrecision(3)) : usd.toFixed(2)}`;

export function formatCost({ kind, usd }: Cost) {
  if (usd === null) return "unknown";
  return (kind === "lower_bound" ? "at least " : kind === "estimated" ? "about " : "") + formatUsd(usd);
}
