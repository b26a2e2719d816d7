import type { CallRequest, CallResult, Provider } from "@railyard/kernel/plugin";
import { z } from "zod";
import { remembered } from "./files.ts";
import { isLimitMessage } from "./limit.ts";
import { notReady } from "./program.ts";
import { resetIn } from "./reset.ts";
import { UnreadableSettings } from "./settings.ts";

/** A program that prints a limit and exits with 0 has not done its work. */
function failureOf({ failure, text, reply }: CallResult): CallResult["failure"] {
  if (failure || reply !== undefined || !isLimitMessage(text)) return failure;
  return { kind: "quota", message: text.trim() };
}

function settle(result: CallResult, { folder, env }: CallRequest<unknown>, startedAt: number): CallResult {
  const failure = failureOf(result);
  if (!failure || failure.resetsAt || !["quota", "rate_limit"].includes(failure.kind)) return result;
  const now = remembered(folder, "ended", z.number(), Date.now);
  const resetsAt = resetIn(failure.message, { startedAt, now, zone: env.TZ?.replace(/^:/, "") || undefined });
  return { ...result, failure: { ...failure, ...(resetsAt && { resetsAt }) } };
}

function messageOf(error: unknown) {
  if (error instanceof UnreadableSettings) return error.message;
  throw error;
}

/** Gives a provider what all the built-in ones share: limits with their resets, and broken settings as a refusal. */
export const settled = <Options>(provider: Provider<Options>): Provider<Options> => ({
  ...provider,
  detect: (context) => provider.detect(context).catch((error: unknown) => notReady(messageOf(error))),
  async call(request, context) {
    const startedAt = remembered(request.folder, "started", z.number(), Date.now);
    const result = await provider
      .call(request, context)
      .catch((error: unknown): CallResult => ({ text: "", failure: { kind: "error", message: messageOf(error) } }));
    return settle(result, request, startedAt);
  },
});
