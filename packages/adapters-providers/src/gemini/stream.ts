import type { CallFailure, CallResult, Portion, ProviderEvent } from "@railyard/kernel/plugin";
import { endedEarly, type Exit, kindIn, type Wordings } from "../shared/failure.ts";
import { parseJson } from "../shared/json.ts";
import { spendOf } from "../shared/spend.ts";
import { toolResult, toolUse } from "../shared/tools.ts";
import { eventSchema, type ResultEvent } from "./events.ts";

const WORDINGS: Wordings = [
  [/error resuming session/i, "session_lost"],
  [/max session turns/i, "turns"],
  [/input token count .{0,30}exceeds|context window/i, "context_overflow"],
  [/TerminalQuotaError|exhausted your (?:daily quota|capacity)|usage limit/i, "quota"],
  [/api key (?:is )?(?:not valid|expired)|invalid api key|invalid_grant|UNAUTHENTICATED/i, "login"],
  [/rate limit|RetryableQuotaError|RESOURCE_EXHAUSTED/i, "rate_limit"],
  [/fetch failed|overloaded|\bE(?:CONNREFUSED|CONNRESET|NOTFOUND|TIMEDOUT)\b/i, "outage"],
];

/** Its own codes, and after an API error the HTTP status modulo 256. */
const BY_EXIT: Record<number, CallFailure> = {
  41: "login",
  53: "turns",
  [401 % 256]: "login",
  [429 % 256]: "rate_limit",
  ...Object.fromEntries([500, 502, 503, 504].map((status) => [status % 256, "outage" as const])),
};

/** Reads one process's stream, passing on what happens and keeping what the call's result needs. */
export function streamReader(emit: (event: ProviderEvent) => void) {
  // Text comes in pieces, and the result has none. The reply is what was last said between tools.
  let saying = "";
  let text = "";
  let complaint: string | undefined;
  let result: ResultEvent | undefined;

  function flush() {
    if (saying) emit({ type: "text", text: (text = saying) });
    saying = "";
  }

  return {
    flush,

    read(line: string) {
      const event = parseJson(eventSchema, line);
      if (event?.type === "message") saying += event.role === "assistant" ? event.content : "";
      else if (event) flush();
      if (event?.type === "init") emit({ type: "session", sessionId: event.session_id });
      if (event?.type === "tool_use") emit(toolUse(event.tool_name, event.parameters));
      if (event?.type === "tool_result") emit(toolResult(event.error.message ?? event.output ?? ""));
      if (event?.type === "error") emit({ type: "notice", text: (complaint = event.message) });
      if (event?.type === "result") result = event;
    },

    finish(exit: Exit, requests: readonly Portion[]): CallResult {
      flush();
      const totals = Object.entries(result?.stats.models ?? {}).map(([model, usage]) => ({ model, usage }));
      const finished = { text, ...spendOf(requests, totals) };
      if (result?.status === "success") return finished;
      const byExit = BY_EXIT[exit.exitCode ?? 0];
      // Standard error also tells of errors that a retry overcame, so a program that was killed is not judged by it.
      const byStderr = exit.exitCode === null || exit.exitCode === 143 ? undefined : kindIn(WORDINGS, exit.stderr);
      if (!result) return { ...finished, failure: endedEarly(exit, byExit ?? byStderr) };
      const message = result.error.message ?? complaint ?? `it ended with the status "${result.status}".`;
      const isSpent = byExit === "rate_limit" && exit.stderr.includes("TerminalQuotaError");
      const kind = isSpent ? "quota" : (kindIn(WORDINGS, message) ?? byExit ?? "error");
      return { ...finished, failure: { kind, message } };
    },
  };
}
