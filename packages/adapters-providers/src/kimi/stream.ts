import type { CallResult, Portion, ProviderEvent } from "@railyard/kernel/plugin";
import { z } from "zod";
import { endedEarly, type Exit, kindIn, type Wordings } from "../shared/failure.ts";
import { optionalText, parseJson } from "../shared/json.ts";
import { table } from "../shared/settings.ts";
import { spendOf } from "../shared/spend.ts";
import { toolResult, toolUse } from "../shared/tools.ts";

const WORDINGS: Wordings = [
  [/^Session ".*" (?:not found|was created under a different)/, "session_lost"],
  [/loop\.max_steps_exceeded/, "turns"],
  [/context\.overflow|context length|token limit/i, "context_overflow"],
  [/usage limit|quota|insufficient balance|account balance|recharge|in arrears/i, "quota"],
  [/provider\.auth_error|auth\.login_required|no credential|no model configured/i, "login"],
  [/provider\.rate_limit/, "rate_limit"],
  [/provider\.(?:connection_error|overloaded)|provider\.api_error: 5\d\d\b/, "outage"],
];

const FAILED = "error: failed to run prompt: ";

/** The lines of `--output-format stream-json` that matter here. Only the fields that are read are described. */
const lineSchema = z.discriminatedUnion("role", [
  z.object({ role: z.literal("meta"), type: z.string(), session_id: optionalText, error_message: optionalText }),
  z.object({
    role: z.literal("assistant"),
    content: optionalText,
    tool_calls: z.array(z.object({ function: z.object({ name: z.string(), arguments: z.string() }) })).catch([]),
  }),
  z.object({ role: z.literal("tool"), content: optionalText }),
]);

/** A failure has no event. It is the last thing on standard error, after whatever the agent's commands printed. */
function failureOf(exit: Exit): NonNullable<CallResult["failure"]> {
  const at = exit.stderr.lastIndexOf(FAILED);
  if (at < 0 || exit.exitCode !== 1) return endedEarly(exit);
  const message = exit.stderr
    .slice(at + FAILED.length)
    .replace(/\nSee log: .*/s, "")
    .trim()
    .slice(0, 2000);
  return { kind: kindIn(WORDINGS, message) ?? "error", message };
}

/** Reads one process's stream, passing on what happens and keeping what the call's result needs. */
export function streamReader(emit: (event: ProviderEvent) => void) {
  let text = "";
  let isDone = false;

  return {
    read(line: string) {
      const event = parseJson(lineSchema, line);
      if (event?.role === "tool") emit(toolResult(event.content ?? ""));
      if (event?.role === "meta" && event.type === "turn.step.retrying")
        emit({ type: "notice", text: `Retrying after ${event.error_message ?? "an error"}` });
      if (event?.role === "meta" && event.type === "session.resume_hint" && event.session_id) {
        isDone = true;
        emit({ type: "session", sessionId: event.session_id });
      }
      // What a hook adds to the prompt is printed as if the model had said it.
      if (event?.role !== "assistant" || event.content?.startsWith("UserPromptSubmit hook")) return;
      if (event.content) emit({ type: "text", text: (text = event.content) });
      for (const { function: tool } of event.tool_calls) emit(toolUse(tool.name, parseJson(table, tool.arguments)));
    },

    finish: (exit: Exit, requests: readonly Portion[]): CallResult => ({
      text,
      ...spendOf(requests),
      ...(!isDone && { failure: failureOf(exit) }),
    }),
  };
}
