import type { CallFailure } from "railyard/plugin";
import { z } from "zod";

const MAX_MESSAGE_CHARACTERS = 2000;

export class Failure extends Error {
  kind: CallFailure;
  resetsAt: string | undefined;
  constructor(kind: CallFailure, message: string, resetsAt?: string) {
    super(message);
    this.kind = kind;
    this.resetsAt = resetsAt;
  }
}

export const messageOf = (error: unknown) =>
  error instanceof Error ? error.message || ("code" in error ? String(error.code) : error.name) : String(error);

const details = z.object({ message: z.string(), type: z.unknown().optional(), code: z.unknown().optional() });

/** The details are nested, or a bare string (LM Studio), or at the top (vLLM). */
const errorBody = z.union([
  z.object({ error: details }).transform(({ error }) => error),
  z.object({ error: z.string() }).transform(({ error }): z.infer<typeof details> => ({ message: error })),
  details.extend({ object: z.literal("error") }),
]);
export const errorIn = (body: unknown) => errorBody.safeParse(body).data;

const OVERFLOW = /context[ _](?:length|size|window)|prompt (?:is )?too long|maximum model length/i;
const QUOTA = /insufficient[ _](?:quota|credits|balance)|usage[ _]limit|exceeded your current quota/i;

function kindOf(status: number, words: string): CallFailure {
  if (status === 401) return "login";
  if (status === 402 || QUOTA.test(words)) return "quota";
  if (status === 403) return "login";
  if (status === 429) return "rate_limit";
  // Before the status: llama.cpp has given an overflow as 500.
  if (status === 413 || OVERFLOW.test(words)) return "context_overflow";
  return status >= 500 || status === 408 ? "outage" : "error";
}

/** `Retry-After` holds seconds or a date. */
function resetOf(retryAfter: string, now: number) {
  const at = new Date(/^\d+(\.\d+)?$/.test(retryAfter) ? now + Number(retryAfter) * 1000 : retryAfter);
  return Number.isNaN(at.getTime()) ? undefined : at.toISOString();
}

/** An error in a response that began with 200 has its status in `code`, if anywhere. */
export function refusal(response: { status: number; body: unknown; retryAfter?: string }, now: number) {
  const { body, retryAfter } = response;
  const { message, type, code } = errorIn(body) ?? { message: typeof body === "string" ? body : JSON.stringify(body) };
  const status = response.status === 200 && typeof code === "number" ? code : response.status;
  const kind = kindOf(status, JSON.stringify([message, type, code]));
  const said = message.trim().slice(0, MAX_MESSAGE_CHARACTERS);
  const waits = retryAfter !== undefined && (kind === "quota" || kind === "rate_limit");
  return new Failure(
    kind,
    status === 200 ? said : `HTTP ${status}${said && `: ${said}`}`,
    waits ? resetOf(retryAfter, now) : undefined,
  );
}
