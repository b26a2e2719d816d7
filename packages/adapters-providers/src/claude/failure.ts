import type { CallFailure } from "@railyard/kernel/plugin";
import { kindIn, type Wordings } from "../shared/failure.ts";
import type { ResultEvent } from "./events.ts";

const WORDINGS: Wordings = [
  [/no (?:conversation|session) found/i, "session_lost"],
  [/prompt (?:is )?too long|exceeds? (?:the )?context (?:limit|window)/i, "context_overflow"],
  [/usage limit|hit your (?:[\w-]+ )?limit|credit balance is too low/i, "quota"],
  [/not logged in|please run \/login|invalid api key|oauth token (?:has )?(?:expired|revoked)/i, "login"],
  [
    /unable to connect|connection (?:error|refused)|request timed out|\bE(?:CONNREFUSED|CONNRESET|NOTFOUND|TIMEDOUT)\b/i,
    "outage",
  ],
];

/** For errors that have no field of their own, and for those that come without a result. */
export const failureIn = (words: string) => kindIn(WORDINGS, words);

/** An API failure has the subtype "success", so the kind is read from several fields. */
export function failureOf(result: ResultEvent, message: string): CallFailure {
  const status = result.api_error_status ?? 0;
  if (result.subtype === "error_max_budget_usd") return "budget";
  if (result.subtype === "error_max_turns") return "turns";
  if (result.startup_failure_reason === "resume_target_not_found") return "session_lost";
  if (result.api_error === "no_credential" || status === 401) return "login";
  if (result.api_error === "usage_limit_reached") return "quota";
  if (status >= 500) return "outage";
  return failureIn(message) ?? (status === 429 ? "rate_limit" : "error");
}
