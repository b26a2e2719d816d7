/** How a call can fail. An adapter sorts its program's errors into these; nothing else reads their text. */
export const callFailures = [
  /** No credentials, or rejected ones. */
  "login",
  /** An allowance is used up until a reset. */
  "quota",
  "rate_limit",
  /** The service is down, overloaded or out of reach. */
  "outage",
  "context_overflow",
  /** The session to continue is unknown. */
  "session_lost",
  /** It stopped at `maxCostUsd`, or at `maxTurns`. */
  "budget",
  "turns",
  /** The program could not be started. */
  "not_found",
  "error",
] as const;
export type CallFailure = (typeof callFailures)[number];
