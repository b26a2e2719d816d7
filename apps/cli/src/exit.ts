import { isRefusal, messageOf, plainText, refuse, type RunView } from "@railyard/core/api";
import { CommanderError } from "commander";
import { colours, note, printJson } from "./output.ts";

export const EXIT = { succeeded: 0, failed: 1, waiting: 2, wrongCall: 64 };

const LINGER_MS = 2000;

export const wrongCall = (message: string) => refuse("invalid_request", message);

export function exitStatusOf(runs: readonly RunView[]) {
  if (runs.some(({ status, decision }) => status === "failed" || status === "cancelled" || decision === "pr_failed"))
    return EXIT.failed;
  return runs.some(({ status }) => status === "waiting") ? EXIT.waiting : EXIT.succeeded;
}

/** For a server or a worker that has closed. A plugin's library may hold the process, such as on a service that is away. */
export const exitSoon = () => void setTimeout(() => process.exit(), LINGER_MS).unref();

export function reportFailure(error: unknown, json: boolean) {
  const parsing = error instanceof CommanderError;
  const refusal = isRefusal(error)
    ? error
    : parsing
      ? wrongCall(error.message)
      : refuse("internal_error", messageOf(error));
  // The parser has already spoken.
  if (!parsing) note(`${colours.red("error:")} ${plainText(refusal.message)}`);
  if (json) printJson(refusal);
  process.exitCode = refusal.code === "invalid_request" ? EXIT.wrongCall : EXIT.failed;
}
