import { addUsage, type CallResult, type Portion, type ProviderEvent, type Spend } from "@railyard/kernel/plugin";
import { endedEarly, type Exit } from "../shared/failure.ts";
import { parseJson } from "../shared/json.ts";
import { spendOf } from "../shared/spend.ts";
import { toolResult, toolUse } from "../shared/tools.ts";
import { apiUsageSchema, type Block, eventSchema, type ResultEvent } from "./events.ts";
import { failureIn, failureOf } from "./failure.ts";

function describeBlock({ type, text, name, input, content }: Block): ProviderEvent | undefined {
  if (type === "text" && text) return { type: "text", text };
  if (type === "tool_use") return toolUse(name, input);
  if (type !== "tool_result") return undefined;
  return toolResult(typeof content === "string" ? content : (content ?? []).map((part) => part.text ?? "").join("\n"));
}

const portionsIn = (spends: readonly Spend[]) =>
  spends.flatMap(({ portions, usage }) => portions ?? (usage ? [{ usage }] : []));

/** `total_cost_usd` counts the whole session across processes, and `usage` is one request short after a limit. */
function spendIn(result: ResultEvent, resumed: boolean): Spend {
  if (!result.model_usage_since_last_result)
    return { usage: result.usage, costUsd: resumed ? undefined : result.total_cost_usd };
  const models = Object.entries(result.model_usage_since_last_result);
  const costs = models.map(([, { costUSD }]) => costUSD);
  const portions = models.map(([model, used]) => ({
    model,
    usage: {
      inputTokens: used.inputTokens,
      outputTokens: used.outputTokens,
      cacheReadTokens: used.cacheReadInputTokens,
      cacheWriteTokens: used.cacheCreationInputTokens,
    },
  }));
  return {
    usage: addUsage(portions.map(({ usage }) => usage)),
    portions,
    costUsd: costs.every((cost) => cost !== undefined) ? costs.reduce((total, cost) => total + cost, 0) : undefined,
    model: models.toSorted(([, a], [, b]) => (b.costUSD ?? 0) - (a.costUSD ?? 0))[0]?.[0],
  };
}

/** A message that comes too late for a turn starts another in the same process, with a result of its own. */
function spendOfAll(results: readonly ResultEvent[], resumed: boolean): Spend {
  const spends = results.map((result, index) => spendIn(result, resumed || index > 0));
  if (spends.length === 1) return { ...spends[0] };
  const costs = spends.map(({ costUsd }) => costUsd);
  return {
    ...spendOf(portionsIn(spends)),
    costUsd: costs.every((cost) => cost !== undefined) ? costs.reduce((total, cost) => total + cost, 0) : undefined,
  };
}

/** Reads one process's stream, passing on what happens and keeping what the call's result needs. */
export function streamReader(emit: (event: ProviderEvent) => void, resumed: boolean) {
  // There is one assistant event for each content block, and each repeats its message's usage.
  const requests = new Map<string, Portion>();
  const results: ResultEvent[] = [];
  /** Undefined while a turn is under way. */
  let result: ResultEvent | undefined;
  const expected = new Map<string, string>();
  const echoed: string[] = [];
  let resetsAt: string | undefined;

  const soFar = () => spendOf([...portionsIn(results.map((one) => spendIn(one, true))), ...requests.values()]);

  return {
    /** A message has been sent under this UUID. */
    expect: (uuid: string, messageId: string) => void expected.set(uuid, messageId),

    read(line: string) {
      const event = parseJson(eventSchema, line);
      if (event?.type === "result") {
        results.push((result = event));
        requests.clear();
      }
      if (event?.type === "user" && event.isReplay) {
        const messageId = expected.get(event.uuid ?? "");
        if (messageId === undefined) return;
        result = undefined;
        echoed.push(messageId);
        return;
      }
      if (event?.type === "rate_limit_event") {
        const { status, rateLimitType, utilization, isUsingOverage, resetsAt: seconds } = event.rate_limit_info;
        const reset = seconds ? new Date(seconds * 1000).toISOString() : undefined;
        // Past its allowance, an account with extra usage goes on working.
        const isSpent = status === "rejected" && !isUsingOverage;
        resetsAt = status === "rejected" ? reset : undefined;
        emit({
          type: "quota",
          window: {
            name: rateLimitType ?? "usage",
            status: isSpent ? "exhausted" : status === "rejected" || status === "allowed_warning" ? "warning" : "ok",
            ...(utilization !== undefined && { used: Math.min(1, utilization) }),
            ...(reset && { resetsAt: reset }),
          },
        });
      }
      if (event?.type === "system") {
        if (event.subtype === "init") result = undefined;
        if (event.subtype === "init" && event.session_id) emit({ type: "session", sessionId: event.session_id });
        // Settings in the worktree can supply a key that detection never saw.
        if (/key/i.test(event.apiKeySource ?? "")) emit({ type: "billing", billing: "api" });
        for (const { name } of event.mcp_servers.filter(({ status }) => status === "failed"))
          emit({ type: "notice", text: `The MCP server ${name} could not be started. Going on without it.` });
        if (event.subtype === "api_retry")
          emit({ type: "notice", text: `Retrying after ${event.error ?? "an error"}` });
        if (event.subtype === "permission_denied") emit({ type: "notice", text: event.message ?? "A tool was denied" });
      }
      // An echo only says that Claude has taken the message from its queue. A limit may still keep it from the model.
      if (event?.type === "assistant" && event.message.model !== "<synthetic>")
        for (const messageId of echoed.splice(0)) emit({ type: "read", messageId });
      if (event?.type === "assistant" || event?.type === "user")
        for (const described of event.message.content.map(describeBlock)) if (described) emit(described);
      if (event?.type !== "assistant") return;
      const { id, model } = event.message;
      if (id === undefined || model === "<synthetic>" || requests.has(id)) return;
      const usage = apiUsageSchema.parse(event.message.usage);
      if (usage === undefined) return;
      requests.set(id, { model, usage, oneRequest: true });
      emit({ type: "usage", usage, ...soFar() });
    },

    finish(exit: Exit): CallResult {
      if (!result) return { text: "", ...soFar(), failure: endedEarly(exit, failureIn(exit.stderr)) };
      const finished = { text: result.result ?? "", reply: result.structured_output, ...spendOfAll(results, resumed) };
      // A missed schema is a malformed reply, which the host may ask to have repaired.
      if (!result.is_error || result.subtype === "error_max_structured_output_retries") return finished;
      const message = result.result || result.errors.join("; ") || result.subtype;
      return { ...finished, failure: { kind: failureOf(result, message), message, ...(resetsAt && { resetsAt }) } };
    },
  };
}
