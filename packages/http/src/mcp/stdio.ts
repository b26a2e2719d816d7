import type { Readable, Writable } from "node:stream";
import { serveStdio, StdioServerTransport } from "@modelcontextprotocol/server/stdio";
import { type McpOptions, mcpServer } from "./server.ts";

export type { Connection } from "./action.ts";

/** Serves one client on a pair of streams. The end of its input ends the calls that are under way. */
export const serveStreams = (input: Readable, output: Writable, options: McpOptions) =>
  serveStdio(() => mcpServer(options), { transport: new StdioServerTransport(input, output) });
