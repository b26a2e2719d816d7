import { createMcpHandler } from "@modelcontextprotocol/server";
import type { Caller, Door, Invoke } from "@railyard/core";
import type { Context } from "hono";
import type { Called } from "../callers.ts";
import { readBody } from "../input.ts";
import { revocation } from "../operation-route.ts";
import { mcpServer } from "./server.ts";

/** Answers one request of streamable HTTP, and keeps nothing between two. Whoever comes this way is an agent. */
export async function answerMcp(context: Context<Called>, invoke: Invoke, door: Door, version: string) {
  const { kind, id, name, tiers } = context.get("caller");
  const caller: Caller = {
    tiers: tiers.filter((tier) => tier !== "admin"),
    agent: { name: kind === "token" ? name : "MCP client" },
  };
  const parsedBody = context.req.method === "POST" ? await readBody(context.req) : undefined;

  const revoked = new AbortController();
  const watch = () => (kind === "owner" ? () => {} : door.onRevoked(id, () => revoked.abort(revocation())));
  // A body can be held back for as long as its sender likes.
  watch()();
  revoked.signal.throwIfAborted();

  async function* untilRevoked(items: AsyncIterable<unknown>) {
    const unwatch = watch();
    try {
      yield* items;
    } finally {
      unwatch();
    }
  }
  const connect = async () => ({
    caller,
    async invoke(operation: string, input: unknown, signal: AbortSignal) {
      const value = await invoke(operation, input, caller, { signal });
      return Symbol.asyncIterator in Object(value) ? untilRevoked(value as AsyncIterable<unknown>) : value;
    },
  });
  const handler = createMcpHandler(() => mcpServer({ version, inMission: false, connect }, revoked.signal));
  return handler.fetch(context.req.raw, { parsedBody });
}
