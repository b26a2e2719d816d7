import { scriptedProvider } from "../../packages/kernel/src/testing.ts";

const capabilities = { ...scriptedProvider.capabilities, mcp: true };

/** A mission needs a provider that takes MCP servers. This one plays a script, and never calls them. */
export const assistantPlugin = {
  id: "assistant",
  apiVersion: 1,
  setup: () => ({ providers: [{ ...scriptedProvider, id: "assistant", capabilities }] }),
};
