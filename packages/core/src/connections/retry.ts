import type { Outcome } from "./access.ts";
import type { Connection, Parcel } from "./connection.ts";

const FIRST_RETRY_SECONDS = 10;
const MAX_RETRY_SECONDS = 3600;
/** They span about nine hours, so that a night's outage parks nothing. */
const MAX_FAILURES = 15;
const KEPT_TRIES = 20;

const after = (now: string, seconds: number) =>
  new Date(Date.parse(now) + Math.min(Math.max(seconds, 1), MAX_RETRY_SECONDS) * 1000).toISOString();

/** A refused login and a limit are about the connection, and not about what was being sent. */
export function connectionAfter(connection: Connection, outcome: Outcome<unknown>, now: string): Connection {
  if (outcome.ok) return connection;
  if (outcome.kind === "login") return { ...connection, paused: true, problem: outcome.message };
  const { retryAfterSeconds: seconds = NaN } = outcome;
  return Number.isFinite(seconds) ? { ...connection, notBefore: after(now, seconds) } : connection;
}

export function parcelAfter(parcel: Parcel, outcome: Outcome<string>, now: string): Parcel {
  const message = outcome.ok ? outcome.value : outcome.message;
  const tried = { ...parcel, tries: [...parcel.tries, { at: now, ok: outcome.ok, message }].slice(-KEPT_TRIES) };
  if (outcome.ok) return { ...tried, state: "sent" };
  if (outcome.kind === "login" || Number.isFinite(outcome.retryAfterSeconds)) return tried;
  const failures = parcel.failures + 1;
  return outcome.kind === "final" || failures >= MAX_FAILURES
    ? { ...tried, failures, state: "parked" }
    : { ...tried, failures, dueAt: after(now, FIRST_RETRY_SECONDS * 3 ** (failures - 1)) };
}
