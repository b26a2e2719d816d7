import { event } from "../events/event.ts";
import { isStrong, type Step } from "../loops/loop.ts";
import type { Frozen } from "../runs/frozen.ts";
import type { Problem } from "../runs/problem.ts";
import type { Run } from "../runs/run.ts";
import type { Reader, Transaction } from "../storage/store.ts";
import { type Agent, agentFor } from "./cast.ts";
import type { Quota } from "./quota.ts";

type Account = Pick<Agent, "provider" | "billing">;

export interface Obstacle {
  problem: Problem;
  until?: string;
}

export const isSwitchedOff = (reader: Reader, projectId: string | null, provider: string) =>
  [projectId, null].some((scope) => reader.settings.get(scope).disabledProviders?.includes(provider));

const quotaOf = (reader: Reader, { provider, billing }: Account): Quota =>
  reader.quotas.all().find((quota) => quota.provider === provider && quota.billing === billing) ?? {
    provider,
    billing,
    heldUntil: null,
    message: "",
    windows: [],
  };

export function changeQuota(tx: Transaction, account: Account, now: string, change: (quota: Quota) => Partial<Quota>) {
  const quota = quotaOf(tx, account);
  tx.quotas.put({ ...quota, ...change(quota) });
  tx.events.append(event("provider.updated", now, { projectId: null }, { provider: account.provider }));
}

export function obstacleFor(reader: Reader, projectId: string, agent: Account, now: string): Obstacle | undefined {
  const { provider } = agent;
  if (isSwitchedOff(reader, projectId, provider))
    return {
      problem: {
        code: "provider_off",
        message: `${provider} is switched off.`,
        remedy: `Run \`railyard providers on ${provider}\``,
      },
    };
  const { heldUntil, message } = quotaOf(reader, agent);
  return heldUntil !== null && heldUntil > now
    ? { problem: { code: "quota", message, remedy: "" }, until: heldUntil }
    : undefined;
}

/** Who takes a step now: its own agent, or else the fallback. With an obstacle, it is the one that will be free first. */
export function agentAt(
  reader: Reader,
  run: Run,
  { cast }: Frozen,
  step: Step,
  now: string,
): { agent: Agent; obstacle?: Obstacle } {
  const own = agentFor(cast, step.config);
  if (isStrong(step)) return { agent: own };
  // An answer that has been paid for fits only the provider that gave it.
  const begun = reader.turns.of(run.id).findLast(({ stepId }) => stepId === step.id)?.agent;
  const options = (begun ? [begun] : [own, ...(cast.fallback ? [cast.fallback] : [])]).map((agent) => ({
    agent,
    obstacle: obstacleFor(reader, run.projectId, agent, now),
  }));
  const freeAt = ({ obstacle }: (typeof options)[number]) => (obstacle ? (obstacle.until ?? "never") : "");
  return options.toSorted((a, b) => freeAt(a).localeCompare(freeAt(b)))[0] ?? { agent: own };
}

/** Has the runs that wait for this reason look again. Those that still cannot go on wait anew. */
export function reconsider(tx: Transaction, now: string, applies: (run: Run) => boolean) {
  for (const run of tx.runs.unfinished())
    if (run.status === "waiting" && applies(run)) tx.runs.put({ ...run, resumeAt: now });
}

export const waitsForProvider = ({ problem }: Run) => problem?.code === "quota" || problem?.code === "provider_off";

/** For a person who knows better than the reset time. */
export function liftHolds(tx: Transaction, providers: readonly string[], now: string) {
  const held = tx.quotas.all().filter(({ provider, heldUntil }) => heldUntil !== null && providers.includes(provider));
  for (const quota of held) changeQuota(tx, quota, now, () => ({ heldUntil: null }));
  if (held.length > 0) reconsider(tx, now, waitsForProvider);
}
