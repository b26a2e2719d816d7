import { isRefusal, messageOf } from "../errors.ts";
import type { Ports } from "../ports.ts";

export const INTERRUPTED = {
  code: "interrupted",
  message: "The server stopped before the model had finished. Try again.",
};

export function failureOf(logger: Ports["logger"], id: string, error: unknown, signal: AbortSignal) {
  if (isRefusal(error)) return { code: error.code, message: error.message };
  if (signal.aborted) return INTERRUPTED;
  logger.error(`${id} failed`, error);
  return { code: "internal_error", message: `${messageOf(error)}. The server's log has the details.` };
}
