import type { CallResult, ProviderEvent, Usage } from "@railyard/kernel/plugin";
import { type Block, parseEvent, type ResultEvent } from "./events.ts";
import { failureIn, failureOf } from "./failure.ts";

const MAX_TOOL_CHARACTERS = 2000;

const sum = (parts: Usage[]): Usage => ({
  inputTokens: parts.reduce((total, part) => total + part.inputTokens, 0),
  outputTokens: parts.reduce((total, part) => total + part.outputTokens, 0),
  cacheReadTokens: parts.reduce((total, part) => total + part.cacheReadTokens, 0),
  cacheWriteTokens: parts.reduce((total, part) => total + part.cacheWriteTokens, 0),
});

function describeBlock({ type, text, name, input = {}, content }: Block): ProviderEvent | undefined {
  if (type === "text" && text) return { type: "text", text };
  if (type === "tool_use") {
    const subject = [input.command, input.file_path, input.pattern].find((value) => typeof value === "string");
    return { type, text: `${name} ${subject ?? JSON.stringify(input)}`.slice(0, MAX_TOOL_CHARACTERS) };
  }
  if (type !== "tool_result") return undefined;
  const output = typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("\n");
  return { type, text: output.slice(0, MAX_TOOL_CHARACTERS) };
}

/** `total_cost_usd` counts the whole session across processes, and `usage` is one request short after a limit. */
function spendOf(result: ResultEvent, resumed: boolean): Pick<CallResult, "usage" | "costUsd" | "model"> {
  if (!result.model_usage_since_last_result)
    return { usage: result.usage, costUsd: resumed ? undefined : result.total_cost_usd };
  const models = Object.entries(result.model_usage_since_last_result);
  const costs = models.map(([, { costUSD }]) => costUSD);
  return {
    usage: sum(
      models.map(([, used]) => ({
        inputTokens: used.inputTokens,
        outputTokens: used.outputTokens,
        cacheReadTokens: used.cacheReadInputTokens,
        cacheWriteTokens: used.cacheCreationInputTokens,
      })),
    ),
    costUsd: costs.every((cost) => cost !== undefined) ? costs.reduce((total, cost) => total + cost, 0) : undefined,
    model: models.toSorted(([, a], [, b]) => (b.costUSD ?? 0) - (a.costUSD ?? 0))[0]?.[0],
  };
}

/** Reads one process's stream, passing on what happens and keeping what the call's result needs. */
export function streamReader(emit: (event: ProviderEvent) => void, resumed: boolean) {
  // There is one assistant event for each content block, and each repeats its message's usage.
  const seen = new Set<string>();
  let observed = sum([]);
  let result: ResultEvent | undefined;
  let resetsAt: string | undefined;

  return {
    read(line: string) {
      const event = parseEvent(line);
      if (event?.type === "result") result = event;
      if (event?.type === "rate_limit_event") {
        const { status, resetsAt: seconds } = event.rate_limit_info;
        resetsAt = status === "rejected" && seconds ? new Date(seconds * 1000).toISOString() : undefined;
      }
      if (event?.type === "system") {
        if (event.subtype === "init" && event.session_id) emit({ type: "session", sessionId: event.session_id });
        if (event.subtype === "api_retry")
          emit({ type: "notice", text: `Retrying after ${event.error ?? "an error"}` });
        if (event.subtype === "permission_denied") emit({ type: "notice", text: event.message ?? "A tool was denied" });
      }
      if (event?.type === "assistant" || event?.type === "user")
        for (const described of event.message.content.map(describeBlock)) if (described) emit(described);
      if (event?.type !== "assistant") return;
      const { id, model, usage } = event.message;
      if (id === undefined || usage === undefined || model === "<synthetic>" || seen.has(id)) return;
      seen.add(id);
      observed = sum([observed, usage]);
      emit({ type: "usage", usage: observed, model });
    },

    finish({ exitCode, stderr }: { exitCode: number | null; stderr: string }): CallResult {
      if (!result) {
        const kind = exitCode === 126 || exitCode === 127 ? "not_found" : (failureIn(stderr) ?? "error");
        const message = `it ended without a result (exit code ${exitCode}). ${stderr.trim().slice(-2000)}`.trim();
        return { text: "", failure: { kind, message } };
      }
      const finished = { text: result.result ?? "", reply: result.structured_output, ...spendOf(result, resumed) };
      // A missed schema is a malformed reply, which the host may ask to have repaired.
      if (!result.is_error || result.subtype === "error_max_structured_output_retries") return finished;
      const message = result.result || result.errors.join("; ") || result.subtype;
      return { ...finished, failure: { kind: failureOf(result, message), message, ...(resetsAt && { resetsAt }) } };
    },
  };
}
