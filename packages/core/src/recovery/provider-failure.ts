import type { Attempt } from "../runs/attempt.ts";
import { type Halt, halt, waitFor } from "../runs/problem.ts";
import type { Answer } from "../runs/turn.ts";

const MINUTE_MS = 60_000;
/** The provider's own program has already retried for some minutes. */
const BRIEF_WAITS_MINUTES = [1, 5, 15, 30];
/** A quota that names no reset is tried hourly, for a day. */
const QUOTA_WAITS_MINUTES = [15, 30, ...Array.from({ length: 24 }, () => 60)];

const STOPS: Record<string, [code: string, remedy: string]> = {
  login: ["provider_login", "Log in to the provider again, or correct its key"],
  not_found: ["provider_unavailable", "Install the program, or correct its path"],
  turns: ["turn_limit", "Check in the log that the agent is getting somewhere"],
  outage: ["provider_outage", "Wait until the provider is back"],
  context_overflow: ["context_overflow", "Split the spec, or take large files out of the change"],
};

/** What a failed call means for its run. None is ever worth a fixer's turn. `tries` are the step's attempts just before. */
export function haltForFailure(
  { kind, message, resetsAt }: NonNullable<Answer["failure"]>,
  providerName: string,
  tries: readonly Attempt[],
  now: string,
): Halt {
  const said = `${providerName}: ${message}`;
  const waited = tries.filter(({ result }) => result?.kind === "wait" && result.until).length;
  const minutes = (kind === "quota" ? QUOTA_WAITS_MINUTES : BRIEF_WAITS_MINUTES)[waited];
  const toReset = Math.max(0, Date.parse(resetsAt ?? "") - Date.parse(now)) || 0;
  // A reset that is named again and again, and is always near, is believed only twice.
  const isBelieved = toReset > 0 && (waited < 2 || toReset >= (minutes ?? 60) * MINUTE_MS);
  const at = isBelieved ? Date.parse(now) + toReset : minutes && Date.parse(now) + minutes * MINUTE_MS;
  const until = at ? new Date(at).toISOString() : undefined;
  if (kind === "quota" || kind === "rate_limit") return waitFor("quota", said, until);
  if (kind === "outage" && until) return waitFor("interrupted", said, until);
  const [code, remedy] = STOPS[kind] ?? ["provider_failed", "Remove the cause"];
  return halt(code, said, remedy);
}
