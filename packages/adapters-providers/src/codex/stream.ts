import type { CallRequest, CallResult, Portion, ProviderEvent, Usage } from "@railyard/kernel/plugin";
import { endedEarly, type Exit, kindIn, type Wordings } from "../shared/failure.ts";
import { parseJson } from "../shared/json.ts";
import { spendOf, subtractUsage } from "../shared/spend.ts";
import { toolResult, toolUse } from "../shared/tools.ts";
import { eventSchema, type Item } from "./events.ts";

const WORDINGS: Wordings = [
  [/no rollout found|(?:thread|session) not found/i, "session_lost"],
  [/context window|context_length_exceeded|input exceeds the maximum length/i, "context_overflow"],
  [/usage limit|quota exceeded|insufficient_quota|out of credits|spend cap|upgrade to plus/i, "quota"],
  [/status:? 401\b|missing environment variable|not logged in|(?:log|sign) in again|refresh token/i, "login"],
  [/status:? 429\b|rate limit/i, "rate_limit"],
  [
    /status:? 5\d\d\b|high demand|at capacity|connection failed|error sending request|stream disconnected|timed out/i,
    "outage",
  ],
];

/** Codex can wait for the network for ever. */
const MAX_NETWORK_WAITS = 3;

function describeStart(item: Item) {
  if (item.type === "command_execution") return toolUse("Shell", { command: item.command });
  return item.type === "mcp_tool_call" ? toolUse(`${item.server}.${item.tool}`, item.arguments) : undefined;
}

function describeEnd(item: Item): ProviderEvent | undefined {
  if (item.type === "agent_message" && item.text) return { type: "text", text: item.text };
  if (item.type === "error" && item.message) return { type: "notice", text: item.message };
  if (item.type === "file_change") return toolUse("Edit", { path: item.changes.map(({ path }) => path).join(" ") });
  if (item.type === "command_execution") return toolResult(item.aggregated_output ?? "");
  if (item.type !== "mcp_tool_call") return undefined;
  return toolResult(item.error.message ?? item.result.content.map(({ text }) => text ?? "").join("\n"));
}

/** Reads one process's stream, passing on what happens and keeping what the call's result needs. */
export function streamReader(
  emit: (event: ProviderEvent) => void,
  request: Pick<CallRequest<unknown>, "sessionId" | "sessionUsage">,
) {
  let threadId = request.sessionId;
  let text = "";
  let completed: { usage?: Usage } | undefined;
  let error: string | undefined;
  let networkWaits = 0;

  /** The counters are the thread's. Asked for a thread that it does not know, Codex may begin another. */
  function totals(): Portion[] {
    const earlier = threadId === request.sessionId ? request.sessionUsage : undefined;
    if (!completed?.usage || earlier === null) return [];
    const usage = earlier ? subtractUsage(completed.usage, earlier) : completed.usage;
    return usage ? [{ usage }] : [];
  }

  return {
    threadId: () => threadId,
    isOver: () => completed !== undefined,
    isCutOff: () => networkWaits >= MAX_NETWORK_WAITS,

    read(line: string) {
      const event = parseJson(eventSchema, line);
      if (event?.type === "thread.started") emit({ type: "session", sessionId: (threadId = event.thread_id) });
      if (event?.type === "turn.completed") completed = event;
      if (event?.type === "turn.failed") error = event.error.message;
      if (event?.type === "error") {
        emit({ type: "notice", text: event.message });
        if (/waiting for network/i.test(event.message) && ++networkWaits >= MAX_NETWORK_WAITS)
          error = `connection failed, again and again: ${event.message}`;
      }
      if (event?.type !== "item.started" && event?.type !== "item.completed") return;
      networkWaits = 0;
      const described = (event.type === "item.started" ? describeStart : describeEnd)(event.item);
      if (described?.type === "text") text = described.text;
      if (described) emit(described);
    },

    finish(exit: Exit, requests: readonly Portion[]): CallResult {
      const finished = { text, ...spendOf(requests, totals()) };
      if (completed) return finished;
      if (error) return { ...finished, failure: { kind: kindIn(WORDINGS, error) ?? "error", message: error } };
      return { ...finished, failure: endedEarly(exit, kindIn(WORDINGS, exit.stderr)) };
    },
  };
}
