import { RequestError } from "@agentclientprotocol/sdk";
import type { CallFailure, CallResult } from "railyard/plugin";
import type { Exit } from "./program.ts";

type Failure = NonNullable<CallResult["failure"]>;

export const AUTH_REQUIRED = -32_000;
const MAX_MESSAGE_CHARACTERS = 2000;

/** A failure whose kind is known where it is thrown. */
export class Refusal extends Error {
  kind: CallFailure;
  constructor(kind: CallFailure, message: string) {
    super(message);
    this.kind = kind;
  }
}

const BY_WORDS: [RegExp, CallFailure][] = [
  [/context (?:length|window|size)|prompt (?:is )?too long|token count.*exceeds/i, "context_overflow"],
  [/usage limit|insufficient.quota|(?:daily|exhausted your) quota|quota (?:is )?(?:exceeded|exhausted)/i, "quota"],
  [/rate.?limit|too many requests/i, "rate_limit"],
  [/not logged in|authentication (?:required|failed)|unauthori[sz]ed|invalid api.key|api.key not valid/i, "login"],
  [/overloaded|service unavailable|fetch failed|\bE(?:CONNREFUSED|CONNRESET|NOTFOUND|TIMEDOUT)\b/i, "outage"],
];
const kindIn = (words: string) => BY_WORDS.find(([pattern]) => pattern.test(words))?.[1];

/** The protocol has a code for a missing login only. Some agents pass on their API's HTTP status as the code. */
export function failureOfRequest({ code, message, data }: RequestError): Failure {
  const details = data === undefined || data === null ? "" : ` ${JSON.stringify(data)}`;
  const said = `${message}${details}`.slice(0, MAX_MESSAGE_CHARACTERS);
  if (code === AUTH_REQUIRED || code === 401) return { kind: "login", message: said };
  const byCode = code === 429 ? "rate_limit" : code === 403 ? "login" : code >= 500 && code < 600 ? "outage" : "error";
  return { kind: kindIn(said) ?? byCode, message: said };
}

export function failureOf(error: unknown, { exitCode, stderr }: Exit): Failure {
  if (error instanceof Refusal) return { kind: error.kind, message: error.message };
  if (error instanceof RequestError) return failureOfRequest(error);
  const said = stderr.trim().slice(-MAX_MESSAGE_CHARACTERS);
  const ended = exitCode === null ? "was ended" : `exited with ${exitCode}`;
  const cause = said || (error instanceof Error ? error.message : String(error));
  return {
    kind: exitCode === 126 || exitCode === 127 ? "not_found" : (kindIn(said) ?? "error"),
    message: `it ${ended} before its turn was over (check that providers.acp.args starts it as an ACP agent): ${cause}`,
  };
}

const STOPS: Record<string, Failure> = {
  max_tokens: { kind: "context_overflow", message: "it stopped at its limit of tokens." },
  max_turn_requests: { kind: "turns", message: "it stopped at its own limit of requests for one turn." },
  refusal: { kind: "error", message: "the model refused to go on. Reword the spec." },
};

export const failureOfStop = (reason: string): Failure | undefined =>
  reason === "end_turn"
    ? undefined
    : (STOPS[reason] ?? { kind: "error", message: `it stopped early, for the reason "${reason}".` });
