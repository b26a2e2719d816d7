import type { Spend, Usage } from "railyard/plugin";
import { z } from "zod";

const tokens = z.int().min(0);
const part = tokens.nullish().transform((count) => count ?? 0);

const withUsage = z.object({
  usage: z.object({
    totalTokens: part,
    inputTokens: tokens,
    outputTokens: tokens,
    thoughtTokens: part,
    cachedReadTokens: part,
    cachedWriteTokens: part,
  }),
});

/** An extension, by which Gemini CLI names the models that answered. */
const withModels = z.object({
  _meta: z.object({
    quota: z.object({
      model_usage: z.array(z.object({ model: z.string(), token_count: z.object({ input_tokens: tokens }) })),
    }),
  }),
});

/** These count reasoning in neither their output nor their total, which looks the same as counting it in both. */
const THOUGHT_APART = new Set<string | undefined>(["gemini-cli"]);

/** The protocol leaves open whether input includes the cache, and output the reasoning. The total tells. */
function usageIn(response: unknown, agentName: string | undefined): Usage | undefined {
  const usage = withUsage.safeParse(response).data?.usage;
  if (!usage) return undefined;
  const { totalTokens, inputTokens, outputTokens, thoughtTokens, cachedReadTokens, cachedWriteTokens } = usage;
  const cached = cachedReadTokens + cachedWriteTokens;
  if (inputTokens + outputTokens + cached === 0) return undefined;
  const rest = totalTokens - inputTokens - outputTokens;
  const cacheIsApart = cached > inputTokens || (rest >= cached && rest !== thoughtTokens);
  const thoughtIsApart =
    THOUGHT_APART.has(agentName) || thoughtTokens > outputTokens || rest - (cacheIsApart ? cached : 0) >= thoughtTokens;
  return {
    inputTokens: cacheIsApart ? inputTokens : inputTokens - cached,
    outputTokens: thoughtIsApart ? outputTokens + thoughtTokens : outputTokens,
    cacheReadTokens: cachedReadTokens,
    cacheWriteTokens: cachedWriteTokens,
  };
}

/** What the response to a prompt says of that turn. */
export function spendIn(response: unknown, session: { agentName?: string; model?: string } = {}): Spend {
  const usage = usageIn(response, session.agentName);
  const answered = withModels.safeParse(response).data?._meta.quota.model_usage ?? [];
  const [busiest] = answered.toSorted((a, b) => b.token_count.input_tokens - a.token_count.input_tokens);
  const model = busiest?.model ?? session.model;
  return { ...(usage && { usage }), ...(model && { model }) };
}
