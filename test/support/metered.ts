import { z } from "zod";
import { scriptedProvider } from "../../packages/kernel/src/testing.ts";

/** Tokens that cost this many dollars on the model "priced". */
export const worth = (usd) => ({ inputTokens: usd * 1e6, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 });

/**
 * A provider that counts tokens, and has a price for one of its two models. Each call changes a file and costs $2, unless
 * `turns` holds a function for it, which is given the call's context and may return fields of the result.
 */
export function metered(id, { billing = "api" } = {}) {
  const requests = [];
  const turns = [];
  const provider = {
    ...scriptedProvider,
    id,
    name: id,
    models: ["priced", "unpriced"],
    defaultModel: "priced",
    aliases: { short: "priced" },
    efforts: ["low"],
    prices: [{ model: "priced", input: 1, output: 1 }],
    capabilities: { resume: true, structuredReply: true, reportsCost: false, reportsUsage: true },
    variables: [`${id.toUpperCase()}_KEY`],
    options: z.object({}),
    detect: async () => ({ ready: true, version: null, billing }),
    async call(request, context) {
      context.emit({ type: "session", sessionId: request.sessionId ?? `${id}-${requests.length}` });
      requests.push(request);
      const turn = turns.shift();
      const shell = (line) =>
        context.spawn({
          command: "sh",
          args: ["-c", line],
          env: request.env,
          stdin: "",
          onLine: (text) => context.emit({ type: "text", text }),
        });
      if (request.access === "write") await shell(`echo ${id} >>work`);
      return { text: "Done.", usage: worth(2), ...(await turn?.({ ...context, shell })) };
    },
  };
  return { requests, turns, plugin: { id, apiVersion: 1, setup: () => ({ providers: [provider] }) } };
}
