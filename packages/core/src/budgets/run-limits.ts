import { type Call, tokensIn } from "../pricing/call.ts";
import { formatUsd, toMicroUsd, toUsd } from "../pricing/cost.ts";
import type { Problem } from "../runs/problem.ts";
import type { Run } from "../runs/run.ts";

export type RunLimits = Pick<Run, "maxMicroUsd" | "maxTokens" | "maxMinutes">;

/** A limit that has been reached. With `until`, it lapses by itself. `raise` is the flag of a resume that lifts it. */
export interface Overrun {
  problem: Problem;
  until?: string;
  raise?: string;
  /** The same, as the fields of a resume. */
  suggested?: Record<string, number>;
}

/** Those that are given replace the earlier ones. */
export function limitsFrom(
  given: { maxCostUsd?: number | null; maxTokens?: number | null; maxMinutes?: number | null },
  earlier?: RunLimits,
): RunLimits {
  return {
    maxMicroUsd: given.maxCostUsd ? toMicroUsd(given.maxCostUsd) : (earlier?.maxMicroUsd ?? null),
    maxTokens: given.maxTokens ?? earlier?.maxTokens ?? null,
    maxMinutes: given.maxMinutes ?? earlier?.maxMinutes ?? null,
  };
}

export const countedIn = (calls: readonly Call[]) => calls.reduce((sum, call) => sum + call.countedMicroUsd, 0);

const activeMsOf = (calls: readonly Call[]) => calls.reduce((sum, { activeMs }) => sum + activeMs, 0);

export const msLeft = ({ maxMinutes }: RunLimits, calls: readonly Call[]) =>
  maxMinutes === null ? null : Math.max(0, Math.ceil(maxMinutes * 60_000 - activeMsOf(calls)));

/** The first of a run's own limits that its calls have reached, the running one included. */
export function runOverrun(
  { maxMicroUsd, maxTokens, maxMinutes }: RunLimits,
  calls: readonly Call[],
): Overrun | undefined {
  const measures = [
    {
      name: "maxCostUsd",
      flag: "--max-cost",
      used: toUsd(countedIn(calls)),
      limit: maxMicroUsd && toUsd(maxMicroUsd),
      say: formatUsd,
    },
    {
      name: "maxTokens",
      flag: "--max-tokens",
      used: calls.reduce((sum, { usage }) => sum + tokensIn(usage), 0),
      limit: maxTokens,
      say: (tokens: number) => `${tokens} tokens`,
    },
    {
      name: "maxMinutes",
      flag: "--max-minutes",
      used: activeMsOf(calls) / 60_000,
      limit: maxMinutes,
      say: (minutes: number) => `${Number(minutes.toFixed(2))} minutes`,
    },
  ];
  const reached = measures.find(({ used, limit }) => limit !== null && used >= limit);
  if (!reached) return undefined;
  const { name, flag, used, limit, say } = reached;
  const message = `The run has spent ${say(used)} of its limit of ${say(limit ?? 0)}.`;
  const higher = Math.ceil(used * 2);
  return {
    problem: { code: "budget", message, remedy: "" },
    raise: `${flag} ${higher}`,
    suggested: { [name]: higher },
  };
}
